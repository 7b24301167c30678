#pragma once

#include "core/ai/senses/Reach.h"
#include "core/ai/shared/Rays.h"

namespace garrison {

/// A target point. Of those that can be attacked, the nearest in sight is preferred.
struct RankedPoint {
    float squaredDistance;
    int index;
    bool isHidden;
};

/// Such a target, a long wall for one, is looked at point by point until that has settled the matter. The rays to any
/// other are cast together with those of all who think.
inline bool hasManyPoints(const BodyType& target)
{
    constexpr int kFewPoints = 8;
    return target.targetPoints.count() > kFewPoints;
}

/// Adds a ray to each of the target's points that is within the enemy's ai_range.
void addSightRays(const Frame& frame, const Body& enemy, const Body& target, RayBatch& batch);

/// Adds those of them that assessThreat() wants cast beforehand.
void addRaysToAssess(const Frame& frame, const Body& enemy, const Threat& threat, RayBatch& batch);

/// Fills in an entry's point, sight and reach, from the rays that addRaysToAssess() added at `nextRay`, and moves that
/// on past them. Gives the spot to strike from.
MeleeSpot assessThreat(const Frame& frame, const Body& enemy, const Attacker& attacker, Threat& threat,
                       const RayBatch& batch, int& nextRay);

/// Both at once, for one target: what the enemy's table would say of it if it thought now.
MeleeSpot assessThreat(const Frame& frame, const Body& enemy, Threat& threat);

} // namespace garrison
