#pragma once

#include "core/ai/Frame.h"

namespace garrison {

class Breach;

/// An enemy as far as reach is concerned.
struct Attacker {
    const Archetype* archetype = nullptr;
    NavPoint ground; ///< Where it measures from: the far end of a link that it is on.
    bool mayWalk = true;
    Vec3 post{0};
    float leash = kInfinity; ///< How far from its post it walks to fight.
    float meleeRange = 0;
    float shotRange = kInfinity; ///< If its abilities fall short of its missile_range.
    int target = kNone; ///< Its present target,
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
    int barrier = kNone; ///< With a breach: the first destructible between that spot and the point.
};

/// The point of a body axis, feet to head, that is nearest to `point`.
inline Vec3 nearestOnAxis(Vec3 feet, float height, Vec3 point)
{
    return {feet.x, glm::clamp(point.y, feet.y, feet.y + height), feet.z};
}

/// Whether a strike from these feet gets to the point: it is in range, with nothing solid between.
bool canStrike(const Frame& frame, Vec3 feet, float height, float range, Vec3 point, int target);

/// The first spot, in the order of ReachRecord::Place, from which the attacker can strike a target's point.
MeleeSpot findMeleeSpot(const Frame& frame, const Attacker& attacker, const Body& target, int point);

/// Whether the enemy may lock on to that obstacle's entity and damage it.
bool mayBreak(const Frame& frame, const Body& enemy, int entity);

/// About the nearest spot by walking from which the attacker has a shot at one of the target's points.
NavPoint findShotSpot(const Frame& frame, const Attacker& attacker, const Body& target);

} // namespace garrison
