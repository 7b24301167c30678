// What every state between two frames promises.

#include "core/ai/State.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace garrison {

namespace {

using Promise = std::pair<bool, const char*>;

Result<> firstBroken(const World& world, EntityId entity, std::initializer_list<Promise> promises)
{
    const auto* broken = std::ranges::find(promises, false, &Promise::first);
    if (broken == promises.end())
        return {};
    return fail("{}: it is not so that {}", entity == kNone ? "the state" : world.nameOf(entity), broken->second);
}

Result<> checkEnemyInvariants(const World& world, const State& state, const Body& enemy)
{
    const Mind& mind = state.mindOf(enemy);
    const std::span<const Threat> table = state.threatsOf(world, enemy);
    const auto isSound = [&](const Threat& threat) {
        const Body* target = state.bodyOf(threat.target);
        return target && threat.threat >= 0 && world.areHostile(enemy.faction, target->faction)
            && std::ranges::count(table, threat.target, &Threat::target) == 1;
    };
    return firstBroken(
        world, enemy.entity,
        {{enemy.alive && enemy.role == Role::Enemy, "a listed enemy is a living enemy"},
         {mind.threatCount <= world.settings().maxThreats, "its table fits max_threats"},
         {std::ranges::all_of(table, isSound), "its table holds living hostiles, each once and none below 0"},
         {enemy.target == kNone || std::ranges::count(table, enemy.target, &Threat::target) == 1,
          "its target is in its table"},
         {!mind.closing || enemy.target != kNone, "it closes in only on a target"},
         {(enemy.thinkPhase == kNone) == (enemy.activity == Activity::Asleep), "it thinks unless it sleeps"},
         {mind.course.next <= mind.course.count && mind.course.count <= Course::kMostWaypoints, "its course fits"},
         {mind.course.leap == kNone || mind.course.onLink, "a leap counts as a link"},
         {enemy.ability != kNone || mind.landsAt == kNever, "nothing lands without an ability"},
         {enemy.ability == kNone || state.frame >= mind.staggeredUntil, "a staggered enemy has no ability"},
         {mind.manoeuvre.move < world.behaviours[enemy.behaviour].moves.count(), "its move is one of its rules'"},
         {mind.manoeuvre.move == kNone || enemy.target != kNone, "it makes a move only with a target"},
         {mind.suspicion.level >= 0 && mind.suspicion.level <= 1, "its suspicion is from 0 to 1"}});
}

Result<> checkPlayerInvariants(const World& world, const State& state, const Body& player)
{
    const Mind& mind = state.mindOf(player);
    const BodyType& type = world.types[player.type];
    const bool isDodging = state.frame < mind.dodge.endsAt;
    const bool isAble = player.alive && state.frame >= mind.staggeredUntil;
    return firstBroken(
        world, player.entity,
        {{player.ability == kNone
              || std::ranges::count(world.behaviours[player.behaviour].abilities, player.ability) == 1,
          "its ability is of its set"},
         {player.ability != kNone || (mind.landsAt == kNever && !mind.goesOn && mind.guardArmor == 0),
          "nothing lands, follows or guards without an ability"},
         {isAble || (player.ability == kNone && !isDodging), "one that is dead or staggered uses nothing of its kit"},
         {!isDodging || player.ability == kNone, "it uses no ability in a dodge"},
         {mind.dodge.endsAt - mind.dodge.startedAt <= type.dodge.frames, "a dodge lasts no longer than its dodge_time"},
         {!player.sprinting || type.sprintSpeed > 0, "it sprints only if it can"}});
}

Result<> checkEntityInvariants(const World& world, const State& state, EntityId entity, int callsSent)
{
    const EntityState& own = state.entities[entity];
    const Body* body = state.bodyOf(entity);
    const bool isPlacer = world.entities[entity].kind == Kind::Placer;
    return firstBroken(
        world, entity,
        {{own.body == kNone || state.bodies[own.body].entity == entity, "its body is its own"},
         {!isPlacer || (body != nullptr) == (own.status == Status::Alive),
          "a placer has an enemy just while it is alive"},
         {!body || (body->health > 0 && body->health <= world.types[body->type].health), "its health is in range"},
         {!body || std::isfinite(lengthSquared(body->position)), "it is somewhere"},
         {(own.cause.source == Cause::Source::Call) == (own.cause.edge != kNone),
          "its cause has an edge just if it is a call"},
         {!own.absent || (!own.enabled && !body), "one that is absent is disabled and has no living body"},
         {own.wave <= world.entities[entity].waveCount, "its wave exists"},
         {own.callsOnTheirWay == callsSent, "it counts its pending calls"}});
}

} // namespace

Result<> State::checkInvariants(const World& world) const
{
    const auto entityOf = [&](BodyId body) { return bodies[body].entity; };
    const auto isQueued = [&](EntityId placer) { return entities[placer].status == Status::Queued; };
    const auto awake = std::ranges::count_if(enemies, [&](BodyId body) { return bodies[body].thinkPhase != kNone; });
    const auto lasting = std::ranges::count_if(bodies, [](const Body& body) { return body.role != Role::Enemy; });
    Result<> holds = firstBroken(
        world, kNone,
        {{std::ranges::is_sorted(enemies, {}, entityOf), "the enemies are in layout order"},
         {enemies.count() + freeBodies.count() + lasting == bodies.count(), "every body is in use or free"},
         {std::accumulate(thinkLoad.begin(), thinkLoad.end(), 0) == awake, "each waking enemy has one turn to think"},
         {std::ranges::all_of(spawnQueue, isQueued)
              && std::ranges::count(entities, Status::Queued, &EntityState::status) == spawnQueue.count(),
          "the queue holds the queued placers"},
         {std::ranges::is_sorted(pendingCalls, {}, &PendingCall::frame), "the pending calls are in order"},
         {pendingCalls.empty() || pendingCalls.front().frame > frame, "no pending call is overdue"},
         {std::ranges::is_sorted(occupants), "the occupants are in order"}});

    std::ptrdiff_t counted = 0;
    for (int i = 0; holds && i < entities.count(); ++i) {
        const EntityId entity(i);
        const auto sent =
            entities[entity].callsOnTheirWay == 0 ? 0 : std::ranges::count(pendingCalls, entity, &PendingCall::from);
        counted += sent;
        holds = checkEntityInvariants(world, *this, entity, static_cast<int>(sent));
    }
    for (int i = 0; holds && i < players.count(); ++i)
        holds = checkPlayerInvariants(world, *this, bodies[players[i]]);
    for (int i = 0; holds && i < enemies.count(); ++i)
        holds = checkEnemyInvariants(world, *this, bodies[enemies[i]]);
    return holds ? firstBroken(world, kNone, {{counted == pendingCalls.count(), "every pending call is counted"}})
                 : holds;
}

} // namespace garrison
