#pragma once

#include "core/analysis/problems/Problems.h"
#include "core/base/Math.h"

namespace garrison {

class NavView;

/// A floor this near to an entity's foot is the one that it stands on.
inline constexpr float kFootTolerance = 0.25f; // metres

/// A fix that is offered for all its entities at once.
QuickFix liftFix(const Entity& entity, std::function<void(Entity&)> lift);

/// What to do about an entity that has a point under the floor that it was meant to stand on.
struct Lift {
    float depth = 0; ///< Of the deepest point, in metres.
    Position place{0}; ///< That point.
    QuickFix fix;
};

/// Empty for an entity on a lower storey or under a bridge, and for one whose position means nothing, such as a relay.
/// `agent` is the navmesh that it walks on, or kNone.
std::optional<Lift> liftOntoFloor(const World& world, const NavView& view, EntityId index, int agent);

} // namespace garrison
