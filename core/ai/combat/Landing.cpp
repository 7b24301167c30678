#include "core/ai/combat/Landing.h"

#include "core/ai/combat/Damage.h"
#include "core/ai/movement/Lunge.h"
#include "core/ai/shared/Rays.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/triggers/Calls.h"

namespace garrison {

namespace {

void recordMiss(const Frame& frame, const Blow& blow, const Judgement& judged)
{
    if (!frame.hooks.trace || !frame.hooks.trace->wants(blow.by))
        return;
    OutcomeRecord record{
        .frame = frame.now(), .ability = blow.ability, .distance = judged.distance, .wide = judged.wide};
    const Body* enemy = frame.state.bodyOf(blow.by);
    if (const Body* target = frame.state.bodyOf(blow.target); enemy && target)
        record.degrees =
            degreesBetween(atHeight(enemy->facing, 0), atHeight(flat(target->position - enemy->position), 0));
    if (judged.miss == Reason::Blocked)
        record.obstruction = obstructionOf(frame, judged.ray, blow.target, judged.passing);
    frame.hooks.trace->misses[blow.by] = record;
}

void makeAbilityCalls(const Frame& frame, const Blow& blow)
{
    const AbilityPlan& ability = frame.world.abilities[blow.ability];
    // Those whom it alerts are to go for its foe, not for the friend that it has healed.
    const Body* enemy = frame.state.bodyOf(blow.by);
    const EntityId foe = ability.kind == AbilityKind::Support ? (enemy ? enemy->target : kNone) : blow.target;
    for (const Edge& edge : frame.world.wiring.from(blow.by, Moment::AbilityLands)) {
        if (edge.ability == ability.name)
            sendCalls(frame, {&edge, 1}, foe);
    }
}

/// `victims` is sorted.
void conclude(const Frame& frame, const Blow& blow, const Judgement& judged, std::span<const EntityId> victims)
{
    const AbilityPlan& ability = frame.world.abilities[blow.ability];
    const auto evades = [&](EntityId victim) {
        const Body* body = frame.state.bodyOf(victim);
        return body && ability.hurts() && frame.isSafe(*body);
    };
    const auto character = std::ranges::find_if(victims, [&](EntityId victim) {
        return frame.world.entities[victim].kind != Kind::Destructible && !evades(victim);
    });
    const bool reachesTarget = std::ranges::binary_search(victims, blow.target);
    const bool needsNobody =
        ability.kind == AbilityKind::Defend || (ability.kind == AbilityKind::Custom && blow.target == kNone);
    const bool hitsTarget = needsNobody || (reachesTarget && !evades(blow.target));
    const bool lands = hitsTarget || character != victims.end();
    const Reason miss = reachesTarget ? Reason::Evaded : (blow.target == kNone ? Reason::NoTarget : judged.miss);
    assert(lands || miss != Reason::None);
    frame.report({.kind = lands ? EventKind::Landed : EventKind::Missed,
                  .who = blow.by,
                  .target = lands && !hitsTarget ? *character : blow.target,
                  .ability = blow.ability,
                  .reason = lands ? Reason::None : miss});
    if (!lands)
        recordMiss(frame, blow, judged);
    for (const EntityId entity : victims) {
        Body* victim = frame.state.bodyOf(entity);
        if (!victim || ability.kind == AbilityKind::Custom)
            continue;
        if (evades(entity))
            frame.report({.kind = EventKind::Evaded, .who = entity, .by = blow.by, .ability = blow.ability});
        else if (ability.kind == AbilityKind::Support)
            heal(frame, *victim, ability.amount, blow.by);
        else if (frame.state.controlOf(blow.by).outcome != Control::Word::Game)
            hurt(frame, *victim, {ability.amount, ability.poiseDamage, blow.by, blow.from});
        else if (takesDamageFrom(frame, *victim, blow.by))
            frame.report({.kind = EventKind::Struck,
                          .who = entity,
                          .by = blow.by,
                          .ability = blow.ability,
                          .amount = ability.amount});
    }
    if (lands)
        makeAbilityCalls(frame, blow);
}

/// `certain`, and the hostiles and destructibles within `radius` that have a target point for which `catches` holds.
template <typename Catches>
std::span<const EntityId> victimsOf(const Frame& frame, const Blow& blow, float radius, EntityId certain,
                                    Catches catches)
{
    Workspace& workspace = frame.workspace;
    Array<EntityId>& victims = workspace.found;
    victims.clear();
    const auto consider = [&](const Body& body) {
        for (int point = 0; body.alive && body.entity != certain && point < frame.typeOf(body).targetPoints.count();
             ++point) {
            if (catches(body, frame.targetPointOf(body, point)))
                return victims.push_back(body.entity);
        }
    };
    workspace.targets.forEachNear(frame, blow.faction, Side::Hostile, flat(blow.from), radius, consider);
    workspace.structures.destructibles().forEachNear(flat(blow.from),
                                                     radius + workspace.structures.destructibleSpread(),
                                                     [&](BodyId body) { consider(frame.state.bodies[body]); });
    if (certain != kNone)
        victims.push_back(certain);
    std::ranges::sort(victims);
    return victims;
}

/// A blast that lands on a destructible is not stopped by that.
bool isCaughtInBlast(const Frame& frame, const Ray& ray, float radius, EntityId victim, EntityId landedOn)
{
    const auto shields = [&](const auto& hit) { return hit.second != landedOn; };
    return glm::distance(ray.from, ray.to) <= radius && std::ranges::none_of(barriersAlong(frame, ray, victim), shields)
        && isClearOfLevel(frame, ray);
}

/// An instant shot goes on through the aim that it locked.
Judgement judgeLockedShot(const Frame& frame, const Body& enemy, const AbilityPlan& ability, const Body& target)
{
    const Vec3 eye = frame.eyeOf(enemy);
    const Vec3 aim = frame.state.mindOf(enemy).aim;
    const Vec3 point = frame.targetPointOf(target, frame.state.mindOf(enemy).abilityPoint);
    const Ray line{eye, eye + (aim - eye) * (2 * glm::distance(eye, point) / std::max(glm::distance(eye, aim), 1e-3f))};
    if (const std::optional<float> entry = entryInto(frame, target, line))
        return judgeReach(frame, enemy, enemy.position, ability, line.at(*entry), target.entity);
    return {Reason::Dodged, glm::distance(eye, point), line.distanceTo(point)};
}

Judgement judgeAgainst(const Frame& frame, const Body& enemy, const AbilityPlan& ability, const Body* target)
{
    if (!target)
        return {Reason::TargetGone};
    if (ability.isShot && ability.aimLock > 0 && !ability.sweep)
        return judgeLockedShot(frame, enemy, ability, *target);
    const Vec3 point = frame.targetPointOf(*target, frame.state.mindOf(enemy).abilityPoint);
    Judgement judged = judgeReach(frame, enemy, enemy.position, ability, point, target->entity);
    if (judged.miss != Reason::OutOfRange && !isInArc(enemy, ability, point))
        judged.miss = Reason::OutOfArc;
    return judged;
}

void loose(const Frame& frame, const Body& enemy, const Blow& blow)
{
    const AbilityPlan& ability = frame.world.abilities[blow.ability];
    const Vec3 eye = frame.eyeOf(enemy);
    const Vec3 way = frame.state.mindOf(enemy).aim - eye;
    const float length = glm::length(way);
    // One that has locked is committed, whatever has become of its target.
    if (ability.aimLock == 0 && blow.target != kNone && !targetOf(frame, blow))
        return strike(frame, blow, {Reason::TargetGone}, kNone);
    if (ability.aimLock == 0 && !isInArc(enemy, ability, eye + way))
        return strike(frame, blow, {Reason::OutOfArc, length}, kNone);
    frame.state.projectiles.push_back(
        {.position = eye,
         .direction = length > 1e-3f ? way / length : atHeight(enemy.facing, 0),
         .left = ability.kind == AbilityKind::Area ? std::min(length, ability.range) : ability.range,
         .ability = blow.ability,
         .by = blow.by,
         .faction = blow.faction,
         .target = blow.target});
}

/// An `area` that is thrown in no time.
void landThrown(const Frame& frame, const Body& enemy, Blow blow)
{
    const AbilityPlan& ability = frame.world.abilities[blow.ability];
    const Body* target = targetOf(frame, blow);
    const Mind& mind = frame.state.mindOf(enemy);
    const bool isLocked = ability.aimLock > 0 || blow.target == kNone;
    blow.from = isLocked || !target ? mind.aim : frame.targetPointOf(*target, mind.abilityPoint);
    const Judgement judged = isLocked ? judgeReach(frame, enemy, enemy.position, ability, blow.from, blow.target)
                                      : judgeAgainst(frame, enemy, ability, target);
    if (judged.miss != Reason::None)
        return strike(frame, blow, judged, kNone);
    const float wide = target ? glm::distance(blow.from, frame.targetPointOf(*target, mind.abilityPoint)) : 0;
    burst(frame, blow, {target ? Reason::Dodged : Reason::TargetGone, judged.distance, wide},
          target && wide == 0 ? blow.target : kNone);
}

} // namespace

const Body* targetOf(const Frame& frame, const Blow& blow)
{
    const Body* target = frame.state.bodyOf(blow.target);
    const bool wantsHostile = frame.world.abilities[blow.ability].kind != AbilityKind::Support;
    return target && frame.world.areHostile(blow.faction, target->faction) == wantsHostile ? target : nullptr;
}

void strike(const Frame& frame, const Blow& blow, const Judgement& judged, EntityId victim)
{
    conclude(frame, blow, judged, {&victim, victim == kNone ? 0U : 1U});
}

void burst(const Frame& frame, const Blow& blow, const Judgement& judged, EntityId certain)
{
    const float radius = frame.world.abilities[blow.ability].radius;
    const auto catches = [&](const Body& body, Vec3 point) {
        return isCaughtInBlast(frame, {blow.from, point}, radius, body.entity, certain);
    };
    conclude(frame, blow, judged, victimsOf(frame, blow, radius, certain, catches));
}

std::optional<int> framesUntilHit(const Frame& frame, const Body& enemy, const Body& victim)
{
    const Mind& mind = frame.state.mindOf(enemy);
    if (enemy.ability == kNone || mind.landsAt == kNever || !frame.world.areHostile(enemy.faction, victim.faction))
        return {};
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    const bool isArea = ability.kind == AbilityKind::Area;
    if (!ability.hurts() || ability.projectileSpeed > 0
        || (mind.abilityTarget != victim.entity && !isArea && !ability.sweep))
        return {};
    const int left = mind.landsAt - frame.now();
    const Vec3 point = frame.targetPointOf(victim, 0);
    if (isArea && ability.isShot)
        return isCaughtInBlast(frame, {mind.aim, point}, ability.radius, victim.entity, kNone) ? std::optional(left)
                                                                                               : std::nullopt;
    const float lunge = lungeLeftOf(frame, enemy);
    Body lunged = enemy;
    lunged.position = afterLunge(frame, enemy, enemy.facing, lunge).position;
    if (!isInArc(lunged, ability, point)
        || judgeReach(frame, enemy, lunged.position, ability, point, victim.entity).miss != Reason::None)
        return {};
    if (!ability.landsOnTouch || ability.lungeFrames() == 0)
        return left;
    const int running = static_cast<int>(lunge / ability.advance * static_cast<float>(ability.lungeFrames()));
    return std::min(left, std::max(0, left - ability.lungeFrames()) + running + 1);
}

void land(const Frame& frame, const Body& enemy)
{
    Mind& mind = frame.state.mindOf(enemy);
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    const Blow blow{enemy.ability, enemy.entity, enemy.faction, mind.abilityTarget, frame.middleOf(enemy)};
    if (ability.kind == AbilityKind::Defend) {
        mind.guardArmor = ability.amount;
        return strike(frame, blow, {}, kNone);
    }
    if (ability.projectileSpeed > 0)
        return loose(frame, enemy, blow);
    if (ability.kind == AbilityKind::Area && ability.isShot)
        return landThrown(frame, enemy, blow);

    const Judgement judged = judgeAgainst(frame, enemy, ability, targetOf(frame, blow));
    const EntityId certain = judged.miss == Reason::None ? blow.target : kNone;
    const bool isBlast = ability.kind == AbilityKind::Area;
    if (!isBlast && !ability.sweep)
        return strike(frame, blow, judged, certain);
    const auto catches = [&](const Body& body, Vec3 point) {
        return isInArc(enemy, ability, point)
            && (isBlast ? isCaughtInBlast(frame, {blow.from, point}, ability.radius, body.entity, kNone)
                        : judgeReach(frame, enemy, enemy.position, ability, point, body.entity).miss == Reason::None);
    };
    conclude(frame, blow, judged, victimsOf(frame, blow, isBlast ? ability.radius : ability.range, certain, catches));
}

} // namespace garrison
