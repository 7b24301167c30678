#pragma once

#include "core/ai/senses/Reach.h"
#include "core/ai/shared/Rays.h"

namespace garrison {

/// A target point, in the order in which those that can be attacked are preferred.
struct RankedPoint {
    bool isHidden;
    float squaredDistance;
    int index;

    auto operator<=>(const RankedPoint&) const = default;
};

/// Adds a ray to each of the target's points that is within the enemy's ai_range.
void addSightRays(const Frame& frame, const Body& enemy, const Body& target, RayBatch& batch);

/// Fills in an entry's point, sight and reach, from the rays that addSightRays() added at `nextRay`, and moves that
/// on past them. Gives the spot to strike from.
MeleeSpot assessThreat(const Frame& frame, const Body& enemy, const Attacker& attacker, Threat& threat,
                       const RayBatch& batch, int& nextRay);

/// Both at once, for one target: what the enemy's table would say of it if it thought now.
MeleeSpot assessThreat(const Frame& frame, const Body& enemy, Threat& threat);

} // namespace garrison
