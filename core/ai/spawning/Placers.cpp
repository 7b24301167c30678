#include "core/ai/spawning/Placers.h"

#include "core/ai/Bodies.h"
#include "core/ai/Workspace.h"
#include "core/ai/spawning/Actors.h"
#include "core/ai/thinking/Thinking.h"
#include "core/ai/thinking/Threats.h"

namespace garrison {

namespace {

TriggerCheck checkTrigger(const Frame& frame, int placer, double range)
{
    using enum TriggerCheck::Verdict;
    const Placed& placed = frame.world.entities[placer];
    const Trigger trigger = frame.world.fields<Placer>(placer).trigger;
    if (trigger == Trigger::Distance) {
        const Vec3 centre = placed.reference == kNone ? placed.position : frame.positionOf(placed.reference);
        TriggerCheck check{.verdict = NoPlayerInRange, .range = static_cast<float>(range)};
        if (const Body* player = frame.nearestPlayer(centre)) {
            check.player = player->entity;
            check.distance = glm::distance(player->position, centre);
            check.verdict = check.distance <= check.range ? PlayerInRange : NoPlayerInRange;
        }
        return check;
    }
    if (trigger != Trigger::Volume)
        return {};
    if (placed.volume == kNone)
        return {NoVolume};
    if (!frame.state.entities[placed.volume].enabled)
        return {VolumeDisabled};
    for (const Body& player : frame.players()) {
        if (player.alive && frame.trips(placed.volume, player))
            return {PlayerInVolume, player.entity};
    }
    return {NoPlayerInVolume};
}

bool listensToPlayers(const Frame& frame, int placer)
{
    const EntityState& state = frame.state.entities[placer];
    const Array<int>& heldBack = frame.state.heldBack;
    return state.enabled
        && (state.status == Status::Idle
            || (state.status == Status::Removed && std::ranges::find(heldBack, placer) == heldBack.end()));
}

void findPlacersAround(const Frame& frame, const Body& player, Array<int>& placers)
{
    const World& world = frame.world;
    Array<int>& areas = frame.workspace.areas;
    areas.clear();
    world.nearPlayer.find(flat(player.position), areas);
    float nearestCheckpoint = kInfinity;
    for (const int entity : areas) {
        if (!listensToPlayers(frame, entity))
            continue;
        const Placed& placed = world.entities[entity];
        if (placed.kind == Kind::Placer) {
            if (checkSpawnTrigger(frame, entity).holds())
                placers.push_back(entity);
        } else if (placed.kind == Kind::Checkpoint) {
            const float distance = frame.trailOf(player).distanceTo(placed.position);
            if (distance <= world.fields<Checkpoint>(entity).radius && distance < nearestCheckpoint) {
                nearestCheckpoint = distance;
                frame.state.entities[player.entity].checkpoint = entity;
            }
        } else if (!placed.members.empty() && frame.trips(entity, player)) {
            std::ranges::copy_if(placed.members, std::back_inserter(placers),
                                 [&](int placer) { return listensToPlayers(frame, placer); });
        }
    }
}

} // namespace

TriggerCheck checkSpawnTrigger(const Frame& frame, int placer)
{
    return checkTrigger(frame, placer, frame.world.fields<Placer>(placer).spawnRange);
}

TriggerCheck checkKeepTrigger(const Frame& frame, int placer)
{
    const Placer& fields = frame.world.fields<Placer>(placer);
    return checkTrigger(frame, placer, std::max(fields.spawnRange, fields.resolvedDespawnRange()));
}

DespawnCheck checkDespawn(const Frame& frame, const Body& enemy)
{
    using enum DespawnCheck::Verdict;
    const TriggerCheck trigger = checkKeepTrigger(frame, enemy.entity);
    const EntityState& placer = frame.state.entities[enemy.entity];
    if (trigger.verdict == TriggerCheck::Verdict::NotAutomatic)
        return {NeverDespawns, trigger};
    if (placer.called)
        return {WasCalled, trigger};
    if (!placer.enabled)
        return {PlacerDisabled, trigger};
    if (trigger.holds())
        return {TriggerHolds, trigger};
    for (const Threat& threat : frame.threatsOf(enemy)) {
        if (threat.threat > 0 && frame.world.entities[threat.target].kind != Kind::Destructible)
            return {HasThreat, trigger, threat.target};
    }
    return {Despawns, trigger};
}

void findTriggeredPlacers(const Frame& frame, Array<int>& placers)
{
    std::erase_if(frame.state.heldBack, [&](int placer) { return !checkSpawnTrigger(frame, placer).holds(); });
    for (int entity = 0; frame.now() == 0 && entity < frame.world.entities.count(); ++entity) {
        const auto* placer = frame.world.authored(entity).as<Placer>();
        if (placer && placer->trigger == Trigger::BeginPlay && frame.state.entities[entity].status == Status::Idle)
            placers.push_back(entity);
    }
    for (const Body& player : frame.players()) {
        if (player.alive)
            findPlacersAround(frame, player, placers);
    }
}

void dropLapsedRequests(const Frame& frame)
{
    std::erase_if(frame.state.spawnQueue, [&](int placer) {
        if (frame.state.entities[placer].called)
            return false;
        const TriggerCheck check = checkSpawnTrigger(frame, placer);
        if (check.holds() || check.verdict == TriggerCheck::Verdict::NotAutomatic)
            return false;
        setStatus(frame, placer, Status::Idle);
        frame.report({.kind = EventKind::SpawnDropped, .who = placer});
        return true;
    });
}

void despawnAbandonedEnemies(const Frame& frame)
{
    Array<int>& abandoned = frame.workspace.placers;
    abandoned.clear();
    for (const int index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        if (enemy.mayDespawn && checkDespawn(frame, enemy).verdict == DespawnCheck::Verdict::Despawns)
            abandoned.push_back(enemy.entity);
    }
    for (const int placer : abandoned)
        emptyPlacer(frame, placer, Status::Idle);
}

void requestSpawn(const Frame& frame, int placer)
{
    EntityState& state = frame.state.entities[placer];
    state.called = false;
    state.flag = false;
    state.instigator = kNone;
    setStatus(frame, placer, Status::Queued);
    frame.state.spawnQueue.push_back(placer);
    frame.report({.kind = EventKind::SpawnRequested, .who = placer});
}

void offerSpawn(const Frame& frame, int placer)
{
    if (listensToPlayers(frame, placer))
        requestSpawn(frame, placer);
}

void callPlacer(const Frame& frame, int placer, int target)
{
    noteFreshDeath(frame, placer);
    EntityState& state = frame.state.entities[placer];
    if (!state.enabled || (state.status == Status::Dead && frame.world.authored(placer).onReset == OnReset::Keep))
        return;
    if (Body* enemy = frame.state.bodyOf(placer)) {
        enemy->mayDespawn = false;
        wake(frame, *enemy);
        if (const Body* given = frame.state.bodyOf(target))
            giveTarget(frame, *enemy, *given, given->position);
    } else {
        if (state.status == Status::Queued)
            state.flag = true;
        else
            requestSpawn(frame, placer);
        state.instigator = target == kNone ? state.instigator : target;
    }
    state.called = true;
}

void emptyPlacer(const Frame& frame, int placer, Status status)
{
    if (Body* enemy = frame.state.bodyOf(placer)) {
        removeBody(frame, *enemy);
        frame.report({.kind = EventKind::Despawned, .who = placer});
    } else if (frame.state.entities[placer].status == Status::Queued) {
        std::erase(frame.state.spawnQueue, placer);
        frame.report({.kind = EventKind::SpawnDropped, .who = placer});
    }
    std::erase(frame.state.heldBack, placer);
    frame.state.entities[placer].called = false;
    frame.state.entities[placer].instigator = kNone;
    setStatus(frame, placer, status);
}

void dismissPlacer(const Frame& frame, int placer)
{
    // The dead stay dead, or a player in range would bring them back.
    if (frame.state.entities[placer].status == Status::Dead)
        return;
    emptyPlacer(frame, placer, Status::Removed);
    frame.state.heldBack.push_back(placer);
}

} // namespace garrison
