#include "core/ai/triggers/Verbs.h"

#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/spawning/Placers.h"
#include "core/ai/triggers/Actors.h"
#include "core/ai/triggers/Calls.h"
#include "core/ai/triggers/Waves.h"

#include "core/ai/shared/Interruptions.h"
#include "core/ai/spawning/Orders.h"
#include <algorithm>

namespace garrison {

namespace {

void swingDoor(const Frame& frame, EntityId door, Status status)
{
    if (frame.state.entities[door].status == status)
        return;
    setStatus(frame, door, status);
    updatePresence(frame, door);
    frame.report({.kind = status == Status::Open ? EventKind::DoorOpened : EventKind::DoorShut, .who = door});
}

void lower(const Frame& frame, EntityId destructible)
{
    if (frame.state.entities[destructible].status != Status::Alive)
        return;
    setStatus(frame, destructible, Status::Removed);
    updatePresence(frame, destructible);
    frame.report({.kind = EventKind::Lowered, .who = destructible});
}

/// Ends whatever the entity is in the middle of, which is whatever a plain call would start.
void interrupt(const Frame& frame, EntityId entity)
{
    const Effect started = effectOf(frame.world.entities[entity].kind, Verb::Call);
    if (started == Effect::CountDown)
        stopRelay(frame, entity);
    else if (started == Effect::RunWaves)
        stopWaves(frame, entity);
    else if (started == Effect::Arm)
        clearActor(frame, entity);
    else if (started == Effect::Spawn && frame.state.entities[entity].status == Status::Queued)
        emptyPlacer(frame, entity, Status::Idle);
}

void alert(const Frame& frame, EntityId placer)
{
    const EntityId instigator = frame.workspace.cause.instigator;
    const Body* player = frame.nearestPlayer(frame.positionOf(placer));
    noteFreshDeath(frame, placer);
    callPlacer(frame, placer, instigator == kNone && player ? player->entity : instigator);
}

void setEnabled(const Frame& frame, EntityId entity, bool enabled)
{
    if (frame.state.entities[entity].enabled == enabled || frame.world.layout.leavesOut(frame.world.authored(entity)))
        return;
    interrupt(frame, entity);
    frame.state.entities[entity].enabled = enabled;
    frame.state.deathsChangedAt = frame.now();
    updatePresence(frame, entity);
    beginPlay(frame, entity);
}

void reset(const Frame& frame, EntityId entity)
{
    const Placed& placed = frame.world.entities[entity];
    const Status authored = authoredStatus(frame.world, entity);
    EntityState& state = frame.state.entities[entity];
    interrupt(frame, entity);
    state.enabled = frame.world.authored(entity).enabled;
    state.wave = 0;
    state.hasFired = false;
    forgetOrders(frame, entity);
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

void beginPlay(const Frame& frame, EntityId entity)
{
    const auto* placer = frame.world.authored(entity).as<Placer>();
    if (placer && placer->trigger == Trigger::BeginPlay)
        offerSpawn(frame, entity);
}

void applyEffect(const Frame& frame, EntityId entity, Effect effect, std::string_view with)
{
    if (frame.state.entities[entity].absent)
        return;
    if (frame.workspace.called)
        frame.workspace.called->push_back(entity);
    if (EntityState& state = frame.state.entities[entity]; !state.enabled && !infoOf(effect).reachesTheDisabled) {
        state.lostCall =
            infoOf(effect).starts && frame.workspace.cause.at == frame.now() ? frame.workspace.cause : state.lostCall;
        return;
    }
    const Placed& placed = frame.world.entities[entity];
    switch (effect) {
    case Effect::Nothing:
        return;
    case Effect::Spawn:
        noteFreshDeath(frame, entity);
        return callPlacer(frame, entity);
    case Effect::Alert:
        return alert(frame, entity);
    case Effect::Despawn:
        return dismissPlacer(frame, entity);
    case Effect::Arm:
        return armActor(frame, entity);
    case Effect::CountDown:
        return startRelay(frame, entity);
    case Effect::RunWaves:
        return startWaves(frame, entity);
    case Effect::Open:
        return swingDoor(frame, entity, Status::Open);
    case Effect::Shut:
        return swingDoor(frame, entity, Status::Shut);
    case Effect::Raise:
        noteFreshDeath(frame, entity);
        return raise(frame, entity, placed.position, placed.facing);
    case Effect::Lower:
        return lower(frame, entity);
    case Effect::Enable:
    case Effect::Disable:
        return setEnabled(frame, entity, effect == Effect::Enable);
    case Effect::Reset:
        return reset(frame, entity);
    case Effect::Go:
    case Effect::Follow:
    case Effect::Hold:
    case Effect::Release:
    case Effect::UseRules:
    case Effect::UseMarkup:
        return giveOrder(frame, entity, effect, with);
    }
}

void raise(const Frame& frame, EntityId destructible, Vec3 position, Vec2 facing)
{
    const Body* standing = frame.state.bodyOf(destructible);
    if (!frame.state.entities[destructible].enabled
        || (standing && standing->position == position && standing->facing == facing))
        return;
    revive(frame, destructible, position, facing);
    frame.report({.kind = EventKind::Raised, .who = destructible});
}

void respawn(const Frame& frame, EntityId player, bool alone)
{
    const World& world = frame.world;
    const EntityState& state = frame.state.entities[player];
    if (!state.enabled)
        return;
    const Placed& start = world.entities[state.checkpoint == kNone ? player : state.checkpoint];
    revive(frame, player, start.position, start.facing);
    frame.report({.kind = EventKind::Respawned, .who = player, .place = state.checkpoint});
    if (alone)
        return;

    const auto isRestored = [&](EntityId entity) {
        return world.entities[entity].kind != Kind::Player && !frame.state.entities[entity].absent
            && world.authored(entity).onReset == OnReset::Restore;
    };
    const Because respawned(frame, {.source = Cause::Source::Respawn, .at = frame.now(), .instigator = player});
    cancelCalls(frame, [&](const PendingCall& call) { return isRestored(call.from); });
    for (const Projectile& shot : frame.state.projectiles) {
        frame.report({.kind = EventKind::Missed,
                      .who = shot.by,
                      .target = shot.target,
                      .ability = shot.ability,
                      .reason = Reason::TargetGone});
    }
    frame.state.projectiles.clear();
    for (const BodyId enemy : frame.state.enemies)
        frame.state.mindOf(frame.state.bodies[enemy]).suspicion = {};
    // Waves open their doors as they stop, so they stop before any door is put back.
    for (const EntityId actor : world.actors) {
        if (isRestored(actor))
            interrupt(frame, actor);
    }
    for (const EntityId entity : world.entities.ids()) {
        if (isRestored(entity))
            reset(frame, entity);
    }
}

} // namespace garrison
