#include "core/ai/triggers/Actors.h"

#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/spawning/Placers.h"
#include "core/ai/triggers/Calls.h"
#include "core/ai/triggers/Waves.h"

#include <utility>

namespace garrison {

namespace {

void fireActor(const Frame& frame, EntityId actor, bool once, EntityId instigator)
{
    if (frame.state.entities[actor].firedAt == frame.now())
        return;
    if (once) {
        setStatus(frame, actor, Status::Done);
        clearActor(frame, actor);
    }
    fire(frame, actor, instigator);
}

bool isOnWatch(const EntityState& actor)
{
    return actor.enabled && actor.status != Status::Idle && actor.status != Status::Done;
}

bool canSense(const Frame& frame, EntityId trigger)
{
    const EntityId volume = frame.world.entities[trigger].volume;
    return volume != kNone && frame.state.entities[volume].enabled
        && frame.state.keyMissingFor(frame.world, trigger) == kNone;
}

/// Calls `visit` on each enemy that may trip the volume, in any order.
template <typename Visit>
void forEachEnemyAbout(const Frame& frame, EntityId volume, Visit visit)
{
    constexpr int kScansWorthAGrid = 2;
    constexpr float kPasserSquare = 8; // metres
    Workspace::Passers& passers = frame.workspace.passers;
    const auto visitBody = [&](BodyId enemy) { visit(frame.state.bodies[enemy]); };
    if (!passers.mayBeUsed || passers.scans++ < kScansWorthAGrid) {
        std::ranges::for_each(frame.state.enemies, visitBody);
        return;
    }
    if (passers.scans == kScansWorthAGrid + 1) {
        passers.grid.clear();
        passers.longestTrail = 0;
        for (const BodyId enemy : frame.state.enemies) {
            const Ray trail = frame.trailOf(frame.state.bodies[enemy]);
            passers.grid.add(flat(trail.to), enemy);
            passers.longestTrail = std::max(passers.longestTrail, glm::distance(trail.from, trail.to));
        }
        passers.grid.build(kPasserSquare);
    }
    const Bounds bounds = frame.world.boundsOfVolume(volume);
    passers.grid.forEachNear(flat(bounds.centre()), glm::length(flat(bounds.size())) / 2 + passers.longestTrail + 1,
                             visitBody);
}

void findOccupants(const Frame& frame, EntityId trigger, Array<Occupant>& inside)
{
    const Placed& placed = frame.world.entities[trigger];
    inside.clear();
    if (!canSense(frame, trigger))
        return;
    const auto consider = [&](const Body& body) {
        if (body.alive && frame.passes(placed.filter, body) && frame.trips(placed.volume, body))
            inside.push_back({trigger, body.entity, body.bornAt});
    };
    std::ranges::for_each(frame.players(), consider);
    if (placed.filter.mayPassEnemies())
        forEachEnemyAbout(frame, placed.volume, consider);
    std::ranges::sort(inside);
}

void watchVolume(const Frame& frame, EntityId trigger)
{
    if (const EntityId newcomer = noteOccupants(frame, trigger); newcomer != kNone)
        fireActor(frame, trigger, frame.world.fields<TriggerActor>(trigger).once, newcomer);
}

void watchDeaths(const Frame& frame, EntityId actor)
{
    const DeathActor& fields = frame.world.fields<DeathActor>(actor);
    const Array<EntityId>& watched = frame.world.wiring.watchedBy(actor);
    int dead = 0;
    const EntityState* latest = nullptr;
    for (const EntityId entity : watched) {
        if (!frame.state.countsAsDead(frame.world, entity))
            continue;
        ++dead;
        if (const EntityState& state = frame.state.entities[entity]; !latest || state.changedAt >= latest->changedAt)
            latest = &state;
    }
    const bool isMet = latest && dead >= frame.world.wiring.needOf(actor);
    if (!std::exchange(frame.state.entities[actor].needWasMet, isMet) && isMet)
        fireActor(frame, actor, fields.once, latest->status == Status::Dead ? latest->killer : kNone);
}

} // namespace

EntityId noteOccupants(const Frame& frame, EntityId trigger)
{
    Array<Occupant>& occupants = frame.state.occupants;
    Array<Occupant>& inside = frame.workspace.inside;
    findOccupants(frame, trigger, inside);
    const auto before = std::ranges::equal_range(occupants, trigger, {}, &Occupant::trigger);
    if (std::ranges::equal(before, inside))
        return kNone;
    const auto newcomer =
        std::ranges::find_if(inside, [&](const Occupant& one) { return !std::ranges::binary_search(before, one); });
    occupants.insert(occupants.erase(before.begin(), before.end()), inside.begin(), inside.end());
    return newcomer == inside.end() ? kNone : newcomer->entity;
}

void tripActor(const Frame& frame, EntityId trigger, EntityId by)
{
    if (isOnWatch(frame.state.entities[trigger]) && canSense(frame, trigger))
        fireActor(frame, trigger, frame.world.fields<TriggerActor>(trigger).once, by);
}

void runActor(const Frame& frame, EntityId actor)
{
    if (!isOnWatch(frame.state.entities[actor]))
        return;
    const Kind kind = frame.world.entities[actor].kind;
    assert(kind == Kind::TriggerActor || kind == Kind::WaveSpawner || kind == Kind::DeathActor);
    if (kind == Kind::TriggerActor)
        watchVolume(frame, actor);
    else if (kind == Kind::WaveSpawner)
        advanceWaves(frame, actor);
    else if (frame.now() <= frame.state.deathsChangedAt + 1)
        watchDeaths(frame, actor);
}

void fireTriggers(const Frame& frame)
{
    deliverDueCalls(frame);

    Array<EntityId>& placers = frame.workspace.placers;
    placers.clear();
    findTriggeredPlacers(frame, placers);
    std::ranges::sort(placers);
    auto placer = placers.begin();
    frame.workspace.passers.mayBeUsed = true;
    frame.workspace.passers.scans = 0;
    for (const EntityId actor : frame.world.actors) {
        for (; placer != placers.end() && *placer < actor; ++placer)
            offerSpawn(frame, *placer);
        runActor(frame, actor);
    }
    frame.workspace.passers.mayBeUsed = false;
    for (; placer != placers.end(); ++placer)
        offerSpawn(frame, *placer);

    dropLapsedRequests(frame);
    despawnAbandonedEnemies(frame);
}

void armActor(const Frame& frame, EntityId actor)
{
    if (frame.state.entities[actor].status == Status::Done)
        return;
    setStatus(frame, actor, Status::Armed);
    clearActor(frame, actor);
    runActor(frame, actor);
}

void noteFreshDeath(const Frame& frame, EntityId entity)
{
    const EntityState& state = frame.state.entities[entity];
    if (state.status != Status::Dead || state.changedAt < frame.now() - 1)
        return;
    const Because itself(frame, {});
    for (const EntityId actor : frame.world.wiring.watchersOf(entity))
        runActor(frame, actor);
}

void clearActor(const Frame& frame, EntityId actor)
{
    const auto inside = std::ranges::equal_range(frame.state.occupants, actor, {}, &Occupant::trigger);
    frame.state.occupants.erase(inside.begin(), inside.end());
    frame.state.entities[actor].needWasMet = false;
}

} // namespace garrison
