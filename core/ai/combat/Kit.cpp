#include "core/ai/combat/Kit.h"

#include "core/ai/combat/Abilities.h"
#include "core/ai/combat/Aim.h"
#include "core/ai/shared/Interruptions.h"
#include "core/ai/shared/Rays.h"

#include <algorithm>
#include <tuple>

namespace garrison {

namespace {

/// The body with the lowest `cost` of those that the player may hurt and that `fits`. Characters come before
/// destructibles, so that a barrel does not take the blow meant for an enemy.
template <typename Cost, typename Fits>
EntityId cheapestVictim(const Frame& frame, const Body& player, Cost cost, Fits fits)
{
    std::tuple<bool, float, EntityId> best{true, kInfinity, kNone};
    for (const Body& body : frame.state.bodies) {
        if (!body.alive || !frame.world.areHostile(player.faction, body.faction))
            continue;
        const std::tuple order{body.role == Role::Destructible, cost(body), body.entity};
        if (order < best && takesDamageFrom(frame, body, player.entity) && fits(body))
            best = order;
    }
    return std::get<EntityId>(best);
}

/// The first of its target points that the ability gets to, or kNone.
int pointInReach(const Frame& frame, const Body& player, const AbilityPlan& ability, const Body& target)
{
    for (int point = 0; point < frame.typeOf(target).targetPoints.count(); ++point) {
        if (judgeStart(frame, player, ability, target, point) == RuleRecord::Verdict::Runs)
            return point;
    }
    return kNone;
}

Idle whyNotFree(const Frame& frame, const Body& player, int when)
{
    const Mind& mind = frame.state.mindOf(player);
    if (when < mind.staggeredUntil)
        return "it is staggered";
    if (when < mind.dodge.endsAt)
        return "it is dodging";
    return mind.course.onLink ? "it is on a link or in a leap" : Idle();
}

} // namespace

AbilityId findAbility(const Frame& frame, const Body& character, std::string_view name)
{
    for (const AbilityId id : frame.behaviourOf(character).abilities) {
        if (frame.world.abilities[id].name == name)
            return id;
    }
    return kNone;
}

Idle whyNotUsable(const Frame& frame, const Body& player, AbilityId ability, int when)
{
    if (ability == kNone)
        return "its ability set has none of that name";
    if (const AbilityPlan& plan = frame.world.abilities[ability]; plan.kind != AbilityKind::Defend && plan.range <= 0)
        return "that ability reaches 0 m";
    if (const Idle why = whyNotFree(frame, player, when); !why.empty())
        return why;
    if (player.ability != kNone)
        return "it is using an ability";
    return when < frame.readyAt(player, ability) ? "that ability is cooling down" : Idle();
}

bool continuesCombo(const Frame& frame, const Body& player, AbilityId ability)
{
    if (player.ability == kNone || frame.state.mindOf(player).goesOn)
        return false;
    const AbilityId next = frame.world.abilities[player.ability].next;
    // A cycle must not hang.
    for (int i = 0; i < frame.behaviourOf(player).abilities.count() && ability != kNone; ++i) {
        if (ability == next)
            return true;
        ability = frame.world.abilities[ability].next;
    }
    return next != kNone && ability == next;
}

Idle whyNoDodge(const Frame& frame, const Body& player, int when)
{
    const DodgePlan& plan = frame.typeOf(player).dodge;
    if (plan.frames == 0)
        return "it has no dodge_time";
    if (const Idle why = whyNotFree(frame, player, when); !why.empty())
        return why;
    if (when < player.rootedUntil)
        return "it is committed to its blow";
    return when < frame.state.mindOf(player).dodge.startedAt + plan.cooldown ? "its dodge is cooling down" : Idle();
}

bool abilityReaches(const Frame& frame, const Body& player, const AbilityPlan& ability, const Body& target)
{
    return frame.world.areHostile(player.faction, target.faction)
        && pointInReach(frame, player, ability, target) != kNone;
}

EntityId targetForPlayer(const Frame& frame, const Body& player, const AbilityPlan& ability, std::optional<Vec2> way)
{
    // How far off the way a target may be, as cosines: 75° for a strike, and 8° for a shot.
    constexpr float kStrikeAssist = 0.2588f;
    constexpr float kShotAssist = 0.9903f;
    if (ability.kind == AbilityKind::Support) {
        const Body* patient = friendToHeal(frame, player, ability);
        const auto shareOf = [&](const Body& body) { return body.health / frame.typeOf(body).health; };
        return patient && shareOf(*patient) < shareOf(player) ? patient->entity : player.entity;
    }
    if (frame.state.bodyOf(player.target))
        return player.target;
    if (ability.kind == AbilityKind::Defend)
        return kNone;
    const auto cosineTo = [&](const Body& body) {
        return way ? glm::dot(directionOr(flat(body.position - player.position), *way), *way) : 1;
    };
    const auto cost = [&](const Body& body) {
        return ability.isShot && way ? -cosineTo(body) : lengthSquared(body.position - player.position);
    };
    return cheapestVictim(frame, player, cost, [&](const Body& body) {
        return cosineTo(body) >= (ability.isShot ? kShotAssist : kStrikeAssist)
            && pointInReach(frame, player, ability, body) != kNone;
    });
}

void aimFreely(const Frame& frame, const Body& player, Vec2 way)
{
    constexpr float kBeyondAnyStride = 50; // metres
    constexpr float kShortOfSolids = 0.1f; // metres
    const AbilityPlan& ability = frame.world.abilities[player.ability];
    Mind& mind = frame.state.mindOf(player);
    const Vec3 eye = frame.eyeOf(player);
    if (const Body* target = frame.state.bodyOf(mind.abilityTarget)) {
        if (target->entity != player.target && ability.hurts())
            mind.abilityPoint = std::max(0, pointInReach(frame, player, ability, *target));
    } else if (ability.isShot) {
        const Vec2 tilt = facingOf(mind.pitch);
        const Vec3 along = atHeight(way * tilt.y, tilt.x);
        const float free = ability.range * firstSolidAlong(frame, {eye, eye + along * ability.range}, Passing::Sight);
        mind.aim = eye + along * std::max(kShortOfSolids, free - kShortOfSolids);
    } else {
        mind.aim = eye + atHeight(way * kBeyondAnyStride, 0);
    }
}

void strikeWhoeverIsThere(const Frame& frame, const Body& player)
{
    const AbilityPlan& ability = frame.world.abilities[player.ability];
    if (!ability.isStrike())
        return;
    const auto pointHit = [&](const Body& body) {
        for (int i = 0; i < frame.typeOf(body).targetPoints.count(); ++i) {
            const Vec3 point = frame.targetPointOf(body, i);
            if (isInArc(player, ability, point)
                && judgeReach(frame, player, player.position, ability, point, body.entity).miss == Reason::None)
                return i;
        }
        return int{kNone};
    };
    Mind& mind = frame.state.mindOf(player);
    const auto cost = [&](const Body& body) { return lengthSquared(body.position - player.position); };
    const auto isHit = [&](const Body& body) { return pointHit(body) != kNone; };
    const Body* victim = frame.state.bodyOf(mind.abilityTarget);
    if (!victim || !isHit(*victim))
        victim = frame.state.bodyOf(cheapestVictim(frame, player, cost, isHit));
    if (victim) {
        mind.abilityTarget = victim->entity;
        mind.abilityPoint = pointHit(*victim);
    }
}

Idle useAbility(const Frame& frame, Body& player, const Step& step)
{
    const AbilityId id = findAbility(frame, player, step.name);
    Mind& mind = frame.state.mindOf(player);
    if (continuesCombo(frame, player, id)) {
        mind.goesOn = true;
        return {};
    }
    if (const Idle why = whyNotUsable(frame, player, id, frame.now()); !why.empty())
        return why;
    const EntityId named = step.target.empty() ? kNone : frame.find(step.target);
    if (!step.target.empty() && !frame.state.bodyOf(named))
        return "the target has no living body now";
    const auto way = step.yaw ? std::optional(facingOf(static_cast<float>(*step.yaw))) : std::nullopt;
    mind.pitch = step.pitch ? static_cast<float>(*step.pitch) : mind.pitch;
    startAbility(frame, player, id,
                 named != kNone ? named : targetForPlayer(frame, player, frame.world.abilities[id], way));
    aimFreely(frame, player, way.value_or(player.facing));
    return {};
}

Idle startDodge(const Frame& frame, Body& player, const Step& step)
{
    if (const Idle why = whyNoDodge(frame, player, frame.now()); !why.empty())
        return why;
    const Vec2 way =
        step.heading ? facingOf(static_cast<float>(*step.heading)) : directionOr(player.velocity, -player.facing);
    frame.state.mindOf(player).dodge = {frame.now(), frame.now() + frame.typeOf(player).dodge.frames, way};
    frame.report({.kind = EventKind::Dodge, .who = player.entity});
    endAbility(frame, player);
    return {};
}

} // namespace garrison
