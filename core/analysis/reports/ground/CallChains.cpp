#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>
#include <map>
#include <set>

namespace garrison {

namespace {

// Past this many spawners that start one another, all of their waves are taken to be out together.
constexpr int kDeepestWaveChain = 64;

Array<EntityId> startedAmong(std::span<const Edge> edges)
{
    Array<EntityId> started;
    for (const Edge& edge : edges) {
        if (edge.starts())
            started.push_back(edge.to);
    }
    return started;
}

/// What an entity starts as it fires or, for a placer, as its enemy fights.
Array<EntityId> startedBy(const World& world, EntityId entity)
{
    return startedAmong(world.has(entity, Trait::Fires) ? world.wiring.from(entity, Moment::Fires)
                                                        : world.wiring.from(entity));
}

enum class Span { AtOnce, InTime, WholeFight };

Array<EntityId> followCalls(const World& world, Array<EntityId> pending, Span span, std::set<EntityId>& seen, int depth)
{
    Array<EntityId> placers;
    const auto append = [](Array<EntityId>& to, const Array<EntityId>& more) {
        to.insert(to.end(), more.begin(), more.end());
    };
    while (!pending.empty()) {
        const EntityId entity = pending.back();
        pending.pop_back();
        const Effect effect = effectOf(world.entities[entity].kind, Verb::Call);
        if (!seen.insert(entity).second)
            continue;
        if (effect == Effect::Spawn)
            placers.push_back(entity);
        if (effect == Effect::CountDown || (effect == Effect::Spawn && span == Span::WholeFight))
            append(pending, startedBy(world, entity));
        if (effect != Effect::RunWaves)
            continue;

        Array<Array<EntityId>> stages;
        for (int wave = 1; wave <= world.entities[entity].waveCount; ++wave)
            stages.push_back(startedAmong(world.wiring.ofWave(entity, wave)));
        stages.push_back(startedBy(world, entity));
        if (span == Span::InTime || depth == kDeepestWaveChain) {
            std::ranges::for_each(stages, [&](const Array<EntityId>& stage) { append(pending, stage); });
            continue;
        }
        stages.setCount(span == Span::AtOnce ? 1 : stages.count());
        for (Array<EntityId>& stage : stages) {
            stage = followCalls(world, stage, span, seen, depth + 1);
            // A later wave may use the same placers again.
            std::ranges::for_each(stage, [&](EntityId placer) { seen.erase(placer); });
        }
        append(placers, std::ranges::max(stages, {}, &Array<EntityId>::count));
    }
    sortUnique(placers);
    return placers;
}

Array<EntityId> placersCalled(const World& world, EntityId entity, Span span)
{
    std::set<EntityId> seen;
    return followCalls(world, startedBy(world, entity), span, seen, 0);
}

} // namespace

Array<EdgeId> startersOf(const World& world, EntityId entity)
{
    Array<EdgeId> starters = world.wiring.into(entity);
    std::erase_if(starters, [&](EdgeId edge) { return !world.wiring[edge].starts(); });
    return starters;
}

Array<EdgeId> arrivalsOf(const World& world, std::span<const Edge> calls,
                         const std::function<bool(EntityId)>& isFollowed)
{
    struct Batch {
        std::span<const Edge> edges;
        bool hasWaited = false;
    };
    Array<EdgeId> arrivals;
    std::set<EntityId> followed;
    std::multimap<int, Batch> later{{0, {calls}}};
    while (!later.empty()) {
        const int now = later.begin()->first;
        Array<Batch> stack{later.extract(later.begin()).mapped()};
        while (!stack.empty()) {
            Batch& batch = stack.back();
            if (batch.edges.empty()) {
                stack.pop_back();
                continue;
            }
            const Edge& edge = batch.edges.front();
            batch.edges = batch.edges.subspan(1);
            if (edge.delay > 0 && !batch.hasWaited) {
                later.emplace(now + edge.delay, Batch{{&edge, 1}, true});
                continue;
            }
            arrivals.push_back(world.wiring.idOf(edge));
            if (edge.effect != Effect::CountDown || !isFollowed(edge.to) || !followed.insert(edge.to).second)
                continue;
            const Batch onward{world.wiring.from(edge.to, Moment::Fires)};
            if (const int countdown = framesIn(world.fields<Relay>(edge.to).delay); countdown > 0)
                later.emplace(now + countdown, onward);
            else
                stack.push_back(onward);
        }
    }
    return arrivals;
}

Array<EntityId> placersCalledAtOnce(const World& world, EntityId entity)
{
    return placersCalled(world, entity, Span::AtOnce);
}

Array<EntityId> placersCalledInTime(const World& world, EntityId entity)
{
    return placersCalled(world, entity, Span::InTime);
}

Array<EntityId> placersCalledTogether(const World& world, EntityId entity)
{
    return placersCalled(world, entity, Span::WholeFight);
}

} // namespace garrison
