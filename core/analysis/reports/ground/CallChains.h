#pragma once

// What one entity's calls lead to, read from the wiring without a run.

#include "core/ai/World.h"

#include <functional>

namespace garrison {

/// The calls that start an entity, in the layout's order of their callers.
Array<EdgeId> startersOf(const World& world, EntityId entity);

/// These calls and those of the relays that they start, in the order in which a run would make them arrive.
/// Each relay for which `isFollowed` holds is followed once.
Array<EdgeId> arrivalsOf(const World& world, std::span<const Edge> calls,
                         const std::function<bool(EntityId relay)>& isFollowed);

/// The placers that an entity calls as it fires, through any relays and the first wave of any wave spawner.
Array<EntityId> placersCalledAtOnce(const World& world, EntityId entity);
/// The same through every wave, and whatever follows the last.
Array<EntityId> placersCalledInTime(const World& world, EntityId entity);
/// The largest set of placers that an entity's calls can have alive together: one wave of each wave spawner, and the
/// help that an enemy calls as it fights.
Array<EntityId> placersCalledTogether(const World& world, EntityId entity);

} // namespace garrison
