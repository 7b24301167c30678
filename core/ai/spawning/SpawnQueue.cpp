#include "core/ai/spawning/SpawnQueue.h"

#include "core/ai/Bodies.h"
#include "core/ai/Workspace.h"
#include "core/ai/thinking/Markup.h"
#include "core/ai/thinking/Thinking.h"
#include "core/ai/thinking/Threats.h"

#include <utility>

namespace garrison {

namespace {

/// Moves the `count` placers that are nearest to a player to the front. The rest keep their order.
void bringNearestForward(const Frame& frame, int count)
{
    Array<int>& queue = frame.state.spawnQueue;
    auto& byDistance = frame.workspace.byDistance;
    byDistance.clear();
    for (int i = 0; i < queue.count(); ++i) {
        const Vec3 position = frame.world.entities[queue[i]].position;
        const Body* player = frame.nearestPlayer(position);
        byDistance.emplace_back(player ? lengthSquared(player->position - position) : 0, i);
    }
    std::ranges::partial_sort(byDistance, byDistance.begin() + count);
    Array<int>& front = frame.workspace.placers;
    front.clear();
    for (int i = 0; i < count; ++i)
        front.push_back(std::exchange(queue[byDistance[i].second], kNone));
    std::erase(queue, kNone);
    queue.insert(queue.begin(), front.begin(), front.end());
}

Body* failToSpawn(const Frame& frame, int placer, SpawnFailure why)
{
    setStatus(frame, placer, Status::Failed);
    frame.report({.kind = EventKind::SpawnFailed, .who = placer, .index = static_cast<int>(why)});
    return nullptr;
}

} // namespace

void serveSpawnQueue(const Frame& frame)
{
    Array<int>& queue = frame.state.spawnQueue;
    const int count = std::min(queue.count(), frame.world.settings().spawnsPerFrame);
    if (count > 0 && frame.world.settings().spawnOrder == SpawnOrder::Nearest)
        bringNearestForward(frame, count);
    for (int i = 0; i < count; ++i)
        spawnEnemy(frame, queue[i]);
    queue.erase(queue.begin(), queue.begin() + count);
}

Body* spawnEnemy(const Frame& frame, int placer)
{
    const Placed& placed = frame.world.entities[placer];
    if (placed.archetype == kNone)
        return failToSpawn(frame, placer, SpawnFailure::NoSuchEnemy);
    const Archetype& archetype = frame.world.archetypes[placed.archetype];
    const int set = markupSetOf(frame, placer);
    const int markup = set == kNone ? kNone : chooseMarkup(frame, placer);
    std::optional<NavPoint> place = set == kNone ? std::nullopt : standAtMarkup(frame, placer, markup);
    if (!place) {
        place = frame.groundFor(archetype.agent, placed.position);
        if (!*place)
            return failToSpawn(frame, placer, SpawnFailure::OffNavMesh);
    }

    const Placer& fields = frame.world.fields<Placer>(placer);
    const EntityState request = frame.state.entities[placer];
    Body& enemy = addEnemy(frame, placer);
    Mind& mind = frame.state.mindOf(enemy);
    mind.post = enemy.position = place->position;
    enemy.cell = place->cell;
    enemy.mayWalk = enemy.cell != kNone && !fields.holdPosition && fields.mode != Mode::Debug;
    enemy.mayDespawn = !request.called && (fields.trigger == Trigger::Distance || fields.trigger == Trigger::Volume);
    enemy.restUntil = mind.freeAt = frame.now() + (fields.ready ? 0 : archetype.spawnTime);
    frame.state.entities[placer].instigator = kNone;
    setStatus(frame, placer, Status::Alive);
    frame.report({.kind = EventKind::Spawned, .who = placer});

    if (set != kNone) {
        mind.markup = markup;
        mind.askMarkupAt = frame.now() + framesIn(frame.world.fields<MarkupSet>(set).interval);
        frame.report({.kind = EventKind::MarkupChosen, .who = placer, .other = markup});
    }
    if (!fields.asleep || request.flag)
        wake(frame, enemy);
    if (const Body* target = frame.state.bodyOf(request.instigator))
        giveTarget(frame, enemy, *target, target->position);
    return &enemy;
}

} // namespace garrison
