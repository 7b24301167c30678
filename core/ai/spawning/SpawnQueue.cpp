#include "core/ai/spawning/SpawnQueue.h"

#include "core/ai/senses/Markup.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"

#include "core/ai/movement/Control.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/spawning/Orders.h"
#include <utility>

namespace garrison {

namespace {

/// Moves the `count` placers that are nearest to a player to the front. The rest keep their order.
void bringNearestForward(const Frame& frame, int count)
{
    Array<EntityId>& queue = frame.state.spawnQueue;
    auto& byDistance = frame.workspace.queueByDistance;
    byDistance.clear();
    for (int i = 0; i < queue.count(); ++i) {
        const Vec3 position = frame.world.entities[queue[i]].position;
        const Body* player = frame.nearestPlayer(position);
        byDistance.emplace_back(player ? lengthSquared(player->position - position) : 0, i);
    }
    std::ranges::partial_sort(byDistance, byDistance.begin() + count);
    Array<EntityId>& front = frame.workspace.placers;
    front.clear();
    for (int i = 0; i < count; ++i)
        front.push_back(std::exchange(queue[byDistance[i].second], kNone));
    std::erase(queue, kNone);
    queue.insert(queue.begin(), front.begin(), front.end());
}

Body* failToSpawn(const Frame& frame, EntityId placer, Reason why)
{
    setStatus(frame, placer, Status::Failed);
    frame.report({.kind = EventKind::SpawnFailed, .who = placer, .reason = why});
    return nullptr;
}

} // namespace

void serveSpawnQueue(const Frame& frame)
{
    Array<EntityId>& queue = frame.state.spawnQueue;
    const int count = std::min(queue.count(), frame.world.settings().spawnsPerFrame);
    if (count > 0 && frame.world.settings().spawnOrder == SpawnOrder::Nearest)
        bringNearestForward(frame, count);
    for (int i = 0; i < count; ++i)
        spawnEnemy(frame, queue[i]);
    queue.erase(queue.begin(), queue.begin() + count);
}

Body* spawnEnemy(const Frame& frame, EntityId placer)
{
    const Because requested(frame, frame.state.entities[placer].cause);
    const Placed& placed = frame.world.entities[placer];
    if (placed.type == kNone)
        return failToSpawn(frame, placer, Reason::NoSuchEnemy);
    const BodyType& type = frame.world.types[placed.type];
    const EntityId set = frame.markupSetOf(placer);
    const EntityId markup = set == kNone ? kNone : chooseMarkup(frame, placer);
    std::optional<NavPoint> place = set == kNone ? std::nullopt : standAtMarkup(frame, placer, markup);
    if (!place) {
        place = frame.groundFor(type.agent, placed.position);
        if (!*place)
            return failToSpawn(frame, placer, Reason::OffNavMesh);
    }

    const Placer& fields = frame.world.fields<Placer>(placer);
    const EntityState request = frame.state.entities[placer];
    Body& enemy = addEnemy(frame, placer);
    Mind& mind = frame.state.mindOf(enemy);
    mind.home = mind.post = enemy.position = place->position;
    enemy.cell = place->cell;
    updateMayWalk(frame, enemy);
    enemy.mayDespawn = !request.called && (fields.trigger == Trigger::Distance || fields.trigger == Trigger::Volume);
    enemy.restUntil = mind.appearsUntil = frame.now() + (fields.ready ? 0 : type.spawnTime);
    frame.state.entities[placer].givenTarget = kNone;
    setStatus(frame, placer, Status::Alive);
    frame.report({.kind = EventKind::Spawned, .who = placer});

    handOver(frame, enemy, frame.state.controlOf(placer));
    takeWaitingOrders(frame, enemy);
    if (set != kNone) {
        mind.markup = markup;
        mind.askMarkupAt = frame.now() + framesIn(frame.world.fields<MarkupSet>(set).interval);
        frame.report({.kind = EventKind::MarkupChosen, .who = placer, .place = markup});
    }
    if (!fields.asleep || request.appearsAwake)
        wake(frame, enemy);
    if (const Body* target = frame.state.bodyOf(request.givenTarget))
        giveTarget(frame, enemy, *target, target->position);
    return &enemy;
}

} // namespace garrison
