#include "core/ai/spawning/Verbs.h"

#include "core/ai/Bodies.h"
#include "core/ai/spawning/Actors.h"
#include "core/ai/spawning/Placers.h"
#include "core/ai/spawning/Waves.h"
#include "core/ai/spawning/Wiring.h"

#include <algorithm>

namespace garrison {

namespace {

void swingDoor(const Frame& frame, int door, Status status)
{
    if (frame.state.entities[door].status == status)
        return;
    setStatus(frame, door, status);
    updatePresence(frame, door);
    frame.report({.kind = status == Status::Open ? EventKind::DoorOpened : EventKind::DoorShut, .who = door});
}

void lower(const Frame& frame, int destructible)
{
    if (frame.state.entities[destructible].status != Status::Alive)
        return;
    setStatus(frame, destructible, Status::Removed);
    updatePresence(frame, destructible);
    frame.report({.kind = EventKind::Lowered, .who = destructible});
}

void plainCall(const Frame& frame, int entity, int instigator)
{
    const Placed& placed = frame.world.entities[entity];
    switch (placed.kind) {
    case Kind::Placer:
        return callPlacer(frame, entity);
    case Kind::TriggerActor:
    case Kind::DeathActor:
        return armActor(frame, entity);
    case Kind::Relay:
        return startRelay(frame, entity, instigator);
    case Kind::WaveSpawner:
        return startWaves(frame, entity, instigator);
    case Kind::Door:
        return swingDoor(frame, entity, Status::Open);
    case Kind::Destructible:
        noteFreshDeath(frame, entity);
        return raise(frame, entity, placed.position, placed.facing);
    default:
        return;
    }
}

/// Ends whatever the entity is in the middle of.
void interrupt(const Frame& frame, int entity)
{
    const Kind kind = frame.world.entities[entity].kind;
    if (kind == Kind::Relay)
        stopRelay(frame, entity);
    else if (kind == Kind::WaveSpawner)
        stopWaves(frame, entity);
    else if (kind == Kind::TriggerActor || kind == Kind::DeathActor)
        clearActor(frame, entity);
    else if (kind == Kind::Placer && frame.state.entities[entity].status == Status::Queued)
        emptyPlacer(frame, entity, Status::Idle);
}

void beginPlay(const Frame& frame, int entity)
{
    const auto* placer = frame.world.authored(entity).as<Placer>();
    if (placer && placer->trigger == Trigger::BeginPlay)
        offerSpawn(frame, entity);
}

void setEnabled(const Frame& frame, int entity, bool enabled)
{
    if (frame.state.entities[entity].enabled == enabled)
        return;
    interrupt(frame, entity);
    frame.state.entities[entity].enabled = enabled;
    frame.state.deathsChangedAt = frame.now();
    updatePresence(frame, entity);
    beginPlay(frame, entity);
}

void reset(const Frame& frame, int entity)
{
    const Placed& placed = frame.world.entities[entity];
    const Status authored = authoredStatus(frame.world, entity);
    EntityState& state = frame.state.entities[entity];
    interrupt(frame, entity);
    state.enabled = frame.world.authored(entity).enabled;
    state.wave = 0;
    if (placed.kind == Kind::Door) {
        swingDoor(frame, entity, authored);
    } else if (placed.kind == Kind::Placer && state.status != Status::Idle) {
        emptyPlacer(frame, entity, Status::Idle);
    } else if (placed.kind == Kind::Destructible && authored == Status::Removed) {
        lower(frame, entity);
    } else if (placed.kind == Kind::Destructible || placed.kind == Kind::Player) {
        if (placed.kind == Kind::Destructible)
            raise(frame, entity, placed.position, placed.facing);
        revive(frame, entity, placed.position, placed.facing);
    }
    if (state.status != authored)
        setStatus(frame, entity, authored);
    frame.state.deathsChangedAt = frame.now();
    updatePresence(frame, entity);
    beginPlay(frame, entity);
}

} // namespace

void applyVerb(const Frame& frame, int entity, Verb verb, int instigator)
{
    const Kind kind = frame.world.entities[entity].kind;
    if (!frame.state.entities[entity].enabled && verb != Verb::Enable && verb != Verb::Reset)
        return;
    switch (verb) {
    case Verb::Alert:
        if (kind == Kind::Placer) {
            const Body* player = frame.nearestPlayer(frame.positionOf(entity));
            return callPlacer(frame, entity, instigator == kNone && player ? player->entity : instigator);
        }
        [[fallthrough]];
    case Verb::Call:
        return plainCall(frame, entity, instigator);
    case Verb::Shut:
        return kind == Kind::Door ? swingDoor(frame, entity, Status::Shut) : void();
    case Verb::Lower:
        return kind == Kind::Destructible ? lower(frame, entity) : void();
    case Verb::Despawn:
        return kind == Kind::Placer ? dismissPlacer(frame, entity) : void();
    case Verb::Enable:
    case Verb::Disable:
        return setEnabled(frame, entity, verb == Verb::Enable);
    case Verb::Reset:
        return reset(frame, entity);
    }
}

void raise(const Frame& frame, int destructible, Vec3 position, Vec2 facing)
{
    const Body* standing = frame.state.bodyOf(destructible);
    if (!frame.state.entities[destructible].enabled
        || (standing && standing->position == position && standing->facing == facing))
        return;
    revive(frame, destructible, position, facing);
    frame.report({.kind = EventKind::Raised, .who = destructible});
}

void respawn(const Frame& frame, int player)
{
    const World& world = frame.world;
    const EntityState& state = frame.state.entities[player];
    if (!state.enabled)
        return;
    const Placed& start = world.entities[state.checkpoint == kNone ? player : state.checkpoint];
    revive(frame, player, start.position, start.facing);
    frame.report({.kind = EventKind::Respawned, .who = player, .other = state.checkpoint});

    const auto isRestored = [&](int entity) {
        return world.entities[entity].kind != Kind::Player && world.authored(entity).onReset == OnReset::Restore;
    };
    std::erase_if(frame.state.pendingCalls, [&](const PendingCall& call) {
        frame.state.entities[call.from].callsOnTheirWay -= isRestored(call.from) ? 1 : 0;
        return isRestored(call.from);
    });
    // Waves open their doors as they stop, so they stop before any door is put back.
    for (const int actor : world.actors) {
        if (isRestored(actor))
            interrupt(frame, actor);
    }
    for (int entity = 0; entity < world.entities.count(); ++entity) {
        if (isRestored(entity))
            reset(frame, entity);
    }
}

} // namespace garrison
