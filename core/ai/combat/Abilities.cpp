#include "core/ai/combat/Abilities.h"

#include "core/ai/combat/Damage.h"
#include "core/ai/combat/Turns.h"
#include "core/ai/shared/Rays.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

// If a game's animation never lands an ability, the enemy gives it up this long after the wind-up.
constexpr int kLandingPatience = 5 * kFramesPerSecond;

bool isCaughtInBlast(const Frame& frame, const Body& victim, Vec3 centre, float radius, EntityId aimedAt)
{
    for (int point = 0; point < frame.typeOf(victim).targetPoints.count(); ++point) {
        const Ray ray{centre, frame.targetPointOf(victim, point)};
        if (glm::distance(ray.from, ray.to) > radius)
            continue;
        const auto shields = [&](const auto& hit) { return hit.second != aimedAt; };
        if (std::ranges::none_of(barriersAlong(frame, ray, victim.entity), shields) && isClearOfLevel(frame, ray))
            return true;
    }
    return false;
}

/// `certain` is the target, if the ability has been found to get to it.
void blast(const Frame& frame, const Body& enemy, const AbilityPlan& ability, Vec3 centre, EntityId certain)
{
    Workspace& workspace = frame.workspace;
    Array<EntityId>& victims = workspace.found;
    victims.clear();
    const auto consider = [&](const Body& victim) {
        if (victim.alive && victim.entity != certain
            && isCaughtInBlast(frame, victim, centre, ability.radius, ability.isShot ? certain : kNone))
            victims.push_back(victim.entity);
    };
    workspace.targets.forEachNear(frame, enemy.faction, Side::Hostile, flat(centre), ability.radius, consider);
    workspace.structures.destructibles().forEachNear(flat(centre),
                                                     ability.radius + workspace.structures.destructibleSpread(),
                                                     [&](BodyId body) { consider(frame.state.bodies[body]); });
    if (certain != kNone)
        victims.push_back(certain);
    std::ranges::sort(victims);
    for (const EntityId entity : victims) {
        if (Body* victim = frame.state.bodyOf(entity))
            hurt(frame, *victim, ability.amount, enemy.entity);
    }
}

void land(const Frame& frame, const Body& enemy)
{
    Mind& mind = frame.state.mindOf(enemy);
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    mind.landsAt = kNever;
    mind.freeAt = frame.now() + ability.duration + ability.recovery;
    if (ability.kind == AbilityKind::Defend) {
        mind.guardArmor = ability.amount;
        return;
    }
    Body* target = frame.state.bodyOf(mind.abilityTarget);
    const bool lands = target
        && frame.world.areHostile(enemy.faction, target->faction) == (ability.kind != AbilityKind::Support)
        && canLand(frame, enemy, ability, *target, mind.abilityPoint);
    if (ability.kind == AbilityKind::Area && !ability.isShot)
        blast(frame, enemy, ability, frame.middleOf(enemy), lands ? target->entity : kNone);
    else if (lands && ability.kind == AbilityKind::Area)
        blast(frame, enemy, ability, frame.targetPointOf(*target, mind.abilityPoint), target->entity);
    else if (lands && ability.kind == AbilityKind::Support)
        heal(frame, *target, ability.amount, enemy.entity);
    else if (lands)
        hurt(frame, *target, ability.amount, enemy.entity);
}

} // namespace

bool canLand(const Frame& frame, const Body& enemy, const AbilityPlan& ability, const Body& target, int point)
{
    const BodyType& type = frame.typeOf(enemy);
    const Ray ray{frame.eyeOf(enemy), frame.targetPointOf(target, point)};
    if (ability.isStrike())
        return canStrike(frame, enemy.position, type.height, ability.range, ray.to, target.entity);
    const bool isInRange = ability.isShot
        ? lengthSquared(ray.to - ray.from) <= square(std::min(ability.range, type.aiRange))
        : lengthSquared(target.position - enemy.position) <= square(ability.range);
    return isInRange && isClear(frame, ray, target.entity);
}

void startAbility(const Frame& frame, Body& enemy, AbilityId id, EntityId target)
{
    assert(enemy.ability == kNone);
    const AbilityPlan& ability = frame.world.abilities[id];
    Mind& mind = frame.state.mindOf(enemy);
    enemy.ability = id;
    mind.turnEndsAt = target == mind.abilityTarget ? mind.turnEndsAt : kNever;
    mind.abilityTarget = target;
    mind.abilityPoint = target == enemy.target ? mind.targetPoint : 0;
    mind.landsAt = frame.now() + ability.windUp;
    mind.freeAt = mind.landsAt + (enemy.posed ? kLandingPatience : ability.duration + ability.recovery);
    mind.landsAt = enemy.posed ? mind.freeAt + 1 : mind.landsAt;
    frame.readyAt(enemy, id) = frame.now() + std::max(1, ability.cooldown);
    frame.report({.kind = EventKind::Ability, .who = enemy.entity, .target = target, .ability = id});

    // A strike can be made on the move. For the rest it stands, unless it is in flight.
    if (ability.kind != AbilityKind::Melee && enemy.cell != kNone)
        enemy.restUntil = frame.now() + ability.windUp + ability.duration + ability.recovery;
    if (ability.isStrike())
        frame.workspace.turns->take(
            frame, enemy,
            frame.now()
                + std::max(std::min(ability.cooldown, kFramesPerSecond), ability.windUp + ability.recovery + 1));
    Body* victim = frame.state.bodyOf(target);
    if (victim && ability.kind != AbilityKind::Support && ability.kind != AbilityKind::Defend)
        warnOfAttack(frame, *victim, enemy);
}

void cancelAbility(const Frame& frame, Body& enemy)
{
    if (enemy.ability == kNone)
        return;
    Mind& mind = frame.state.mindOf(enemy);
    enemy.ability = kNone;
    enemy.restUntil = std::min(enemy.restUntil, frame.now());
    mind.landsAt = kNever;
    mind.freeAt = frame.now();
    mind.guardArmor = 0;
}

void landNow(const Frame& frame, const Body& enemy)
{
    if (Mind& mind = frame.state.mindOf(enemy); enemy.ability != kNone && mind.landsAt != kNever)
        mind.landsAt = frame.now();
}

void runAbilities(const Frame& frame)
{
    // A hit can take enemies off the list.
    Array<BodyId>& acting = frame.workspace.acting;
    acting.clear();
    std::ranges::copy_if(frame.state.enemies, std::back_inserter(acting),
                         [&](BodyId index) { return frame.state.bodies[index].ability != kNone; });
    for (const BodyId index : acting) {
        Body& enemy = frame.state.bodies[index];
        Mind& mind = frame.state.mindOf(enemy);
        if (enemy.alive && enemy.ability != kNone && mind.landsAt == frame.now())
            land(frame, enemy);
        if (!enemy.alive || enemy.ability == kNone)
            continue;
        if (frame.now() >= mind.freeAt)
            cancelAbility(frame, enemy);
        else if (mind.guardArmor > 0 && frame.now() >= mind.freeAt - frame.world.abilities[enemy.ability].recovery)
            mind.guardArmor = 0;
    }
}

} // namespace garrison
