#pragma once

#include "core/base/Id.h"
#include "core/layout/EnemyType.h"
#include "core/layout/Entity.h"

namespace garrison {

using AbilityId = Id<struct AbilityPlan>;
using BehaviourId = Id<struct Behaviour>;
using TypeId = Id<struct BodyType>;
using FactionId = Id<struct Faction>;

/// An ability with its range resolved and its times in frames.
struct AbilityPlan {
    std::string name;
    AbilityKind kind = AbilityKind::Melee;
    float amount = 0;
    float range = 0;
    float radius = 0;
    bool isShot = false; ///< It needs sight of its target, and is measured from the eye.
    int windUp = 0;
    int duration = 0;
    int recovery = 0;
    int cooldown = 0;
    int aimLock = 0; ///< At most the wind-up.
    float arc = 360; ///< degrees
    float arcCosine = -1; ///< Of half of that.
    float minRange = 0;
    float advance = 0;
    float projectileSpeed = 0; ///< metres a frame
    float lead = 0;
    float poiseDamage = 0;
    AbilityId next;
    bool sweep = false;
    bool unstoppable = false;
    bool landsOnTouch = false;
    bool opens = true; ///< It is no other's `next`, or is the first of its set. A player has a key for each of these.
    bool takesTurn = false; ///< It is a strike, or its `next` leads to one.
    int slot = 0; ///< Its place in its set, which is where an enemy keeps its cooldown.

    /// The enemy stands still from its lock, or else its start, to the end of its recovery, but for the lunge.
    bool leavesOpening() const { return aimLock > 0 || advance != 0; }
    /// The frames at the end of the wind-up in which it lunges.
    int lungeFrames() const { return aimLock > 0 ? aimLock : windUp; }
    /// How many frames after its start it locks.
    int locksAfter() const { return windUp - aimLock; }
    /// The enemy turns after its target in every frame until it locks, because its facing matters.
    bool isAimed() const { return arc < 360 || leavesOpening(); }
    /// A melee blow can be made on the move. For the rest it stands, from the start.
    bool holdsStill() const { return kind != AbilityKind::Melee; }
    bool hurts() const
    {
        return kind == AbilityKind::Melee || kind == AbilityKind::Ranged || kind == AbilityKind::Area;
    }
    /// It hits from close by, and so counts towards max_attackers.
    bool isStrike() const { return !isShot && (kind == AbilityKind::Melee || kind == AbilityKind::Area); }
};

struct RulePlan {
    AbilityId ability;
    float weight = 1;
    std::vector<Consideration> considerations;
};

struct MovePlan {
    Move authored;
    int hold = 0; ///< frames
    bool waitsForTurn = false; ///< Its `when` reads has_turn.
    bool seeksCover = false; ///< Its spots are scored by cover.
    Array<EntityId> markers; ///< Those with its tag.
};

/// An ability set with the rules that pick from it.
struct Behaviour {
    std::string abilitySet;
    std::string aiRules;
    Array<AbilityId> abilities;
    Array<RulePlan> rules;
    Array<std::string> missingAbilities; ///< Named by rules, which therefore never run.
    Array<MovePlan> moves;
    bool prefersMelee = false;
    bool readsTurn = false; ///< A rule or a move reads has_turn, so the enemy queues for its turns.
    float missileRange =
        0; ///< How far off a target that it sees is within reach: its type's, or a custom ability's range.
    float strikeRange = 0; ///< The longest strike that a rule can pick.
    float shortestStrike = kInfinity;
    float shotRange = 0; ///< The longest shot that a rule can pick.
};

/// A player's dodge, in frames from its start.
struct DodgePlan {
    int frames = 0; ///< 0 if it has none.
    int safeFrom = 0; ///< The first frame of its safety,
    int safeUntil = 0; ///< and the first after that. At most `frames`.
    int cooldown = 0; ///< At least `frames`.
    float distance = 0;
};

/// What all the bodies of one sort share: a player, a destructible, or an enemy type as some placers override it.
struct BodyType {
    float health = 0;
    float armor = 0;
    float radius = 0;
    float height = 0;
    float eyeHeight = 0;
    float speed = 0;
    float walkSpeed = 0;
    float sprintSpeed = 0; ///< 0 if it has no sprint.
    DodgePlan dodge;
    float acceleration = 0;
    Vec2 turnPerFrame{0, 1}; ///< The sine and cosine.
    float poise = 0;
    float baseThreat = 0;
    float aiRange = 0;
    float noticeRange = 0;
    float viewCosine = -1; ///< Of half the view angle.
    float hearingRange = 0;
    float alertRange = 0;
    float meleeRange = 0;
    float missileRange = 0;
    float defenseRange = 0;
    int memory = 0; ///< frames
    int spawnTime = 0; ///< frames, as are the next five
    int reactionTime = 0;
    int staggerTime = 0;
    int poiseTime = 0;
    int noticeTime = 0;
    int searchTime = 0;
    FactionId faction;
    int agent = kNone; ///< In World::agents.
    bool trackedByAi = false;
    Array<Vec3> targetPoints;
    float pointSpread = 0; ///< How far its target points stand out from its axis.

    Array<Threshold> thresholds; ///< The enabled ones, highest first.
    Array<BehaviourId> phases; ///< The behaviour in force after each number of thresholds, from 0.
    Array<BehaviourId> ordered; ///< After `use_rules`: by World::ruleNames, and then by phase.
    std::string typeName; ///< Empty for a player or a destructible.
    EnemyType authored; ///< As authored, with the overrides applied.
};

} // namespace garrison
