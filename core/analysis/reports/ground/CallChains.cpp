#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>
#include <set>

namespace garrison {

namespace {

constexpr int kDeepestWaveChain = 64;

void addStarted(const Array<Wire>& wires, Array<int>& started)
{
    for (const Wire& wire : wires) {
        if (wire.verb == Verb::Call || wire.verb == Verb::Alert)
            started.push_back(wire.to);
    }
}

/// What an entity starts as it fires or, for a placer, as its enemy is hurt.
Array<int> startedBy(const Placed& placed)
{
    Array<int> started;
    addStarted(placed.targets, started);
    for (const auto& [percent, wires] : placed.healthCalls)
        addStarted(wires, started);
    return started;
}

enum class Span { AtOnce, InTime, WholeFight };

Array<int> followCalls(const World& world, Array<int> pending, Span span, std::set<int>& seen, int depth)
{
    Array<int> placers;
    const auto append = [](Array<int>& to, const Array<int>& more) { to.insert(to.end(), more.begin(), more.end()); };
    while (!pending.empty()) {
        const int entity = pending.back();
        pending.pop_back();
        const Placed& placed = world.entities[entity];
        if (!seen.insert(entity).second)
            continue;
        if (placed.kind == Kind::Placer)
            placers.push_back(entity);
        if (placed.kind == Kind::Relay || (placed.kind == Kind::Placer && span == Span::WholeFight))
            append(pending, startedBy(placed));
        if (placed.kind != Kind::WaveSpawner || depth == kDeepestWaveChain)
            continue;

        Array<Array<int>> stages = placed.waves;
        stages.push_back(startedBy(placed));
        if (span == Span::InTime) {
            std::ranges::for_each(stages, [&](const Array<int>& stage) { append(pending, stage); });
            continue;
        }
        stages.setCount(span == Span::AtOnce ? 1 : stages.count());
        for (Array<int>& stage : stages) {
            stage = followCalls(world, stage, span, seen, depth + 1);
            // A later wave may use the same placers again.
            std::ranges::for_each(stage, [&](int placer) { seen.erase(placer); });
        }
        append(placers, std::ranges::max(stages, {}, &Array<int>::count));
    }
    sortUnique(placers);
    return placers;
}

} // namespace

void sortUnique(Array<int>& values)
{
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

Array<Array<int>> findStarters(const World& world)
{
    Array<Array<int>> starters;
    starters.setCount(world.entities.count());
    for (int entity = 0; entity < world.entities.count(); ++entity) {
        const Placed& placed = world.entities[entity];
        Array<int> started = startedBy(placed);
        if (placed.kind == Kind::WaveSpawner)
            started.insert(started.end(), placed.members.begin(), placed.members.end());
        for (const Array<int>& wave : placed.waves)
            started.insert(started.end(), wave.begin(), wave.end());
        for (const int target : started)
            starters[target].push_back(entity);
    }
    return starters;
}

Array<int> placersCalledAtOnce(const World& world, int entity)
{
    std::set<int> seen;
    return followCalls(world, startedBy(world.entities[entity]), Span::AtOnce, seen, 0);
}

Array<int> placersCalledInTime(const World& world, int entity)
{
    std::set<int> seen;
    return followCalls(world, startedBy(world.entities[entity]), Span::InTime, seen, 0);
}

Array<int> placersCalledTogether(const World& world, int entity)
{
    std::set<int> seen;
    return followCalls(world, startedBy(world.entities[entity]), Span::WholeFight, seen, 0);
}

} // namespace garrison
