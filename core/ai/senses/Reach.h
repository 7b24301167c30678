#pragma once

#include "core/ai/Questions.h"

namespace garrison {

class Breach;

/// A blow starts no lower than the hips, or the floor that the attacker stands on would be in its way.
inline Ray blowTo(Vec3 feet, float height, Vec3 point)
{
    return {nearestOnAxis(raised(feet, height / 4), height * 3 / 4, point), point};
}

inline bool isWithinReach(Vec3 feet, float height, float range, Vec3 point)
{
    return lengthSquared(point - nearestOnAxis(feet, height, point)) <= square(range);
}

/// An enemy as far as reach is concerned.
struct Attacker {
    const BodyType* type = nullptr;
    NavPoint ground; ///< Where it measures from: the far end of a link that it is on.
    bool mayWalk = true;
    Vec3 post{0};
    float guardRange = kInfinity; ///< How far from its post it walks to fight.
    float meleeRange = 0;
    float missileRange = 0;
    float shotRange = kInfinity; ///< If its abilities fall short of its missile_range.
    EntityId target; ///< Its present target,
    Vec3 goal{0}; ///< and where it is walking to get at it.
    /// If set, it asks where it could strike from after breaking what this search may break.
    const Breach* breach = nullptr;
    const Body* breaker = nullptr; ///< With a breach: who does the breaking.
    ThinkRecord* record = nullptr;
};

Attacker attackerOf(const Frame& frame, const Body& enemy);

/// The directions of that many reach points, in the order in which they are tried, for an attacker towards +Z.
Array<Vec2> halfCircleOf(int count);

struct MeleeSpot {
    bool found = false;
    ReachRecord::Place place = ReachRecord::Place::WhereItStands;
    NavPoint ground;
    EntityId barrier; ///< With a breach: the first destructible between that spot and the point.
};

/// The first spot, in the order of ReachRecord::Place, from which the attacker can strike a target's point.
MeleeSpot findMeleeSpot(const Frame& frame, const Attacker& attacker, const Body& target, int point);

/// Whether the enemy may lock on to that obstacle's entity and damage it.
bool mayBreak(const Frame& frame, const Body& enemy, EntityId entity);

/// About the nearest spot by walking from which the attacker has a shot at one of the target's points.
NavPoint findShotSpot(const Frame& frame, const Attacker& attacker, const Body& target);

} // namespace garrison
