#include "core/ai/combat/Abilities.h"

#include "core/ai/combat/Damage.h"
#include "core/ai/combat/Kit.h"
#include "core/ai/combat/Landing.h"
#include "core/ai/combat/Turns.h"
#include "core/ai/movement/Control.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Lunge.h"
#include "core/ai/shared/Interruptions.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

/// Follows the target until the lock, and from then on holds the enemy to what it has begun.
void keepAim(const Frame& frame, Body& enemy)
{
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    Mind& mind = frame.state.mindOf(enemy);
    const int age = frame.now() - mind.startedAt;
    const Body* target = frame.state.bodyOf(mind.abilityTarget);
    if (target && (ability.aimLock == 0 || age <= ability.locksAfter()))
        mind.aim = aimAt(frame, enemy, *target);
    if (ability.leavesOpening() && age >= ability.windUp - ability.lungeFrames())
        enemy.rootedUntil = mind.freeAt;
    if (ability.isAimed() && enemy.role == Role::Enemy) {
        noteBusy(frame, enemy);
        enemy.busyMoving = true;
    }
}

/// Whom the `next` of an ability that has just ended is used on. Nothing, if it does not start.
std::optional<EntityId> targetOfNext(const Frame& frame, const Body& enemy, const AbilityPlan& ended)
{
    const AbilityPlan& next = frame.world.abilities[ended.next];
    const Mind& mind = frame.state.mindOf(enemy);
    if (enemy.role == Role::Player) {
        const Vec2 way = mind.heading == Vec2(0) || mind.keepsFacing ? enemy.facing : mind.heading;
        return mind.goesOn ? std::optional(targetForPlayer(frame, enemy, next, way)) : std::nullopt;
    }
    if (next.kind == AbilityKind::Defend)
        return enemy.target;
    if (next.kind == AbilityKind::Support) {
        const Body* patient = friendToHeal(frame, enemy, next);
        return patient ? std::optional(patient->entity) : std::nullopt;
    }
    const EntityId meant = ended.kind == AbilityKind::Support ? enemy.target : mind.abilityTarget;
    const Body* target = targetOf(frame, {ended.next, enemy.entity, enemy.faction, meant});
    const int point = meant == enemy.target ? mind.targetPoint : 0;
    return target && judgeStart(frame, enemy, next, *target, point) == RuleRecord::Verdict::Runs ? std::optional(meant)
                                                                                                 : std::nullopt;
}

void finish(const Frame& frame, Body& enemy)
{
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    const Mind& mind = frame.state.mindOf(enemy);
    const bool mayGoOn =
        ability.next != kNone && mind.landsAt == kNever && !(mind.course.onLink && enemy.cell != kNone);
    const std::optional<EntityId> target = mayGoOn ? targetOfNext(frame, enemy, ability) : std::nullopt;
    endAbility(frame, enemy);
    if (target) {
        startAbility(frame, enemy, ability.next, *target);
        if (enemy.role == Role::Player)
            aimFreely(frame, enemy, enemy.facing);
        keepAim(frame, enemy);
    }
}

void runAbility(const Frame& frame, Body& enemy)
{
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    Mind& mind = frame.state.mindOf(enemy);
    keepAim(frame, enemy);
    if (mind.landsAt != kNever
        && (frame.now() >= mind.landsAt
            || (ability.landsOnTouch && !enemy.isTimedByGame && hasLungedHome(frame, enemy)))) {
        mind.landsAt = kNever;
        mind.freeAt = frame.now() + ability.duration + ability.recovery;
        enemy.rootedUntil = ability.leavesOpening() ? mind.freeAt : enemy.rootedUntil;
        enemy.restUntil = enemy.isTimedByGame ? std::min(enemy.restUntil, mind.freeAt) : enemy.restUntil;
        if (enemy.role == Role::Player)
            strikeWhoeverIsThere(frame, enemy);
        land(frame, enemy);
    }
    // What it set off may have come back on it.
    if (!enemy.alive || enemy.ability == kNone)
        return;
    if (frame.now() >= mind.freeAt)
        finish(frame, enemy);
    else if (frame.now() >= mind.freeAt - ability.recovery)
        mind.guardArmor = 0;
}

} // namespace

void startAbility(const Frame& frame, Body& enemy, AbilityId id, EntityId target)
{
    assert(enemy.ability == kNone);
    const AbilityPlan& ability = frame.world.abilities[id];
    Mind& mind = frame.state.mindOf(enemy);
    enemy.ability = id;
    mind.turnEndsAt = target == mind.turnTarget ? mind.turnEndsAt : kNever;
    mind.abilityTarget = target;
    mind.abilityPoint = target == enemy.target ? mind.targetPoint : 0;
    mind.aim = frame.eyeOf(enemy) + atHeight(enemy.facing, 0);
    mind.startedAt = frame.now();
    mind.landsAt = frame.now() + ability.windUp;
    mind.freeAt = mind.landsAt + ability.duration + ability.recovery;
    mind.windUpLeft = kNone;
    frame.readyAt(enemy, id) = frame.now() + std::max(1, ability.cooldown);
    frame.report({.kind = EventKind::Ability, .who = enemy.entity, .target = target, .ability = id});

    // One that is in flight does not stand.
    const int lasts = ability.windUp + ability.duration + ability.recovery;
    if (ability.holdsStill() && enemy.cell != kNone)
        enemy.restUntil = frame.now() + lasts;
    if (enemy.isTimedByGame)
        awaitLanding(frame, enemy);
    if (ability.takesTurn && enemy.role == Role::Enemy)
        frame.workspace.turns->use(frame, enemy,
                                   frame.now() + std::max(std::min(ability.cooldown, kFramesPerSecond), lasts + 1));
    if (const Body* victim = frame.state.bodyOf(target); victim && ability.hurts())
        warnOfAttack(frame, *victim, enemy);
}

bool landNow(const Frame& frame, const Body& enemy)
{
    Mind& mind = frame.state.mindOf(enemy);
    return enemy.ability != kNone && mind.landsAt != kNever && std::exchange(mind.landsAt, frame.now()) != frame.now();
}

void runAbilities(const Frame& frame)
{
    // A hit can take enemies off the list.
    Array<BodyId>& acting = frame.workspace.acting;
    acting.clear();
    for (const Array<BodyId>* bodies : {&frame.state.players, &frame.state.enemies}) {
        std::ranges::copy_if(*bodies, std::back_inserter(acting),
                             [&](BodyId index) { return frame.state.bodies[index].ability != kNone; });
    }
    for (const BodyId index : acting) {
        if (Body& enemy = frame.state.bodies[index]; enemy.alive && enemy.ability != kNone)
            runAbility(frame, enemy);
    }
}

} // namespace garrison
