#pragma once

#include "core/nav/NavGraph.h"

namespace garrison {

/// The drops, mantles and jumps from the edges of a navmesh, a couple of metres apart. Like the navmesh, they depend on
/// no entity. `settings` are those that it was baked with. `within` limits where it looks, as seen from above.
Array<Leap> findLeaps(const Level& level, const BakeSettings& settings, const std::shared_ptr<const NavMesh>& mesh,
                      Agility agility, const std::optional<Bounds>& within = {});

/// Leaves out those that save little even when all the obstacles stand.
Array<Leap> leapsWorthTaking(std::span<const Leap> leaps, const std::shared_ptr<const NavMesh>& mesh,
                             std::span<const Obstacle> obstacles);

} // namespace garrison
