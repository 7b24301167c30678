#include "core/ai/spawning/Placers.h"

#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

TriggerCheck checkTrigger(const Frame& frame, EntityId placer, double range)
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

bool listensToPlayers(const Frame& frame, EntityId placer)
{
    const EntityState& state = frame.state.entities[placer];
    const Array<EntityId>& heldBack = frame.state.heldBack;
    return state.enabled
        && (state.status == Status::Idle
            || (state.status == Status::Removed && std::ranges::find(heldBack, placer) == heldBack.end()));
}

void findPlacersAround(const Frame& frame, const Body& player, Array<EntityId>& placers)
{
    const World& world = frame.world;
    Array<EntityId>& areas = frame.workspace.areas;
    areas.clear();
    world.nearPlayer.find(flat(player.position), areas);
    float nearestCheckpoint = kInfinity;
    for (const EntityId entity : areas) {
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
        } else if (!placed.placers.empty() && frame.trips(entity, player)) {
            std::ranges::copy_if(placed.placers, std::back_inserter(placers),
                                 [&](EntityId placer) { return listensToPlayers(frame, placer); });
        }
    }
}

} // namespace

TriggerCheck checkSpawnTrigger(const Frame& frame, EntityId placer)
{
    return checkTrigger(frame, placer, frame.world.fields<Placer>(placer).spawnRange);
}

TriggerCheck checkKeepTrigger(const Frame& frame, EntityId placer)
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

void findTriggeredPlacers(const Frame& frame, Array<EntityId>& placers)
{
    std::erase_if(frame.state.heldBack, [&](EntityId placer) { return !checkSpawnTrigger(frame, placer).holds(); });
    for (const EntityId entity : frame.now() == 0 ? frame.world.entities.ids() : IdRange<EntityId>()) {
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
    std::erase_if(frame.state.spawnQueue, [&](EntityId placer) {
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
    Array<EntityId>& abandoned = frame.workspace.placers;
    abandoned.clear();
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        if (enemy.mayDespawn && checkDespawn(frame, enemy).verdict == DespawnCheck::Verdict::Despawns)
            abandoned.push_back(enemy.entity);
    }
    for (const EntityId placer : abandoned)
        emptyPlacer(frame, placer, Status::Idle);
}

void requestSpawn(const Frame& frame, EntityId placer)
{
    EntityState& state = frame.state.entities[placer];
    state.called = false;
    assert(state.status != Status::Queued && state.status != Status::Alive);
    state.appearsAwake = false;
    state.givenTarget = kNone;
    setStatus(frame, placer, Status::Queued);
    frame.state.spawnQueue.push_back(placer);
    frame.report({.kind = EventKind::SpawnRequested, .who = placer});
}

void offerSpawn(const Frame& frame, EntityId placer)
{
    if (listensToPlayers(frame, placer))
        requestSpawn(frame, placer);
}

void callPlacer(const Frame& frame, EntityId placer, EntityId target)
{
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
            state.appearsAwake = true;
        else
            requestSpawn(frame, placer);
        state.givenTarget = target == kNone ? state.givenTarget : target;
    }
    state.called = true;
}

void emptyPlacer(const Frame& frame, EntityId placer, Status status)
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
    frame.state.entities[placer].givenTarget = kNone;
    setStatus(frame, placer, status);
}

void dismissPlacer(const Frame& frame, EntityId placer)
{
    // The dead stay dead, or a player in range would bring them back.
    if (frame.state.entities[placer].status == Status::Dead)
        return;
    emptyPlacer(frame, placer, Status::Removed);
    frame.state.heldBack.push_back(placer);
}

} // namespace garrison
