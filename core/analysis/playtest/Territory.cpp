#include "core/analysis/playtest/Territory.h"

#include "core/analysis/reports/ground/CallChains.h"
#include "core/analysis/reports/ground/StandIn.h"

#include <algorithm>

namespace garrison {

namespace {

/// The bot needs to know where it has been, not every nook.
constexpr float kBotSpacing = 2; // metres
constexpr std::string_view kEncounterTag = "encounter:";

/// A placer's encounter tag, else its layer, else what spawns it, else empty.
std::string encounterOfPlacer(const World& world, int placer, const Array<int>& starters)
{
    const Entity& authored = world.authored(placer);
    for (const std::string& tag : authored.tags) {
        if (tag.starts_with(kEncounterTag))
            return tag.substr(kEncounterTag.size());
    }
    if (!authored.layer.empty())
        return authored.layer;
    const Placed& placed = world.entities[placer];
    const Trigger trigger = world.fields<Placer>(placer).trigger;
    const int source = trigger == Trigger::Volume ? placed.volume
        : trigger == Trigger::Distance            ? placed.reference
        : starters.empty()                        ? kNone
                                                  : starters.front();
    return source == kNone ? std::string() : world.nameOf(source);
}

/// Placers that nothing else ties together are grouped with their neighbours.
Array<std::string> findEncounters(const World& world)
{
    constexpr float kNeighbourly = 12; // metres
    const Array<Array<int>> starters = findStarters(world);
    Array<std::string> names;
    names.setCount(world.entities.count());
    Array<int> leaders;
    for (int entity = 0; entity < names.count(); ++entity) {
        if (world.entities[entity].kind != Kind::Placer)
            continue;
        names[entity] = encounterOfPlacer(world, entity, starters[entity]);
        if (!names[entity].empty())
            continue;
        const auto leader = std::ranges::find_if(leaders, [&](int other) {
            return glm::distance(world.entities[other].position, world.entities[entity].position) < kNeighbourly;
        });
        names[entity] = "near " + world.nameOf(leader == leaders.end() ? leaders[leaders.add(entity)] : *leader);
    }
    return names;
}

Array<Array<int>> findEffects(const World& world)
{
    Array<Array<int>> affects;
    affects.setCount(world.entities.count());
    for (int entity = 0; entity < world.entities.count(); ++entity) {
        const Placed& placed = world.entities[entity];
        Array<Wire> wires = placed.targets;
        for (const auto& [percent, called] : placed.healthCalls)
            wires.insert(wires.end(), called.begin(), called.end());
        for (const Wire& wire : wires)
            affects[entity].push_back(wire.to);
        for (const int member : placed.members) {
            if (placed.kind == Kind::DeathActor)
                affects[member].push_back(entity);
            else if (placed.kind == Kind::WaveSpawner)
                affects[entity].push_back(member);
        }
        for (const Array<int>& wave : placed.waves) {
            for (const int placer : wave) {
                affects[entity].push_back(placer);
                affects[placer].push_back(entity);
            }
        }
    }
    return affects;
}

Array<char> findWhatBarsTheWay(const World& world, const Progression& progression, const Array<Array<int>>& affects)
{
    Array<char> bars;
    for (const Array<int>& affected : affects)
        bars.push_back(affected.empty() ? 0 : 1);
    for (const Step& step : progression.setUp) {
        if (step.verb == Verb::Lower)
            bars[world.indexOf(step.who)] = 1;
    }
    return bars;
}

} // namespace

Result<Territory> Territory::survey(const std::shared_ptr<const World>& world, float attackRange,
                                    const Progress& progress)
{
    auto progression = Progression::find(world, attackRange, Progression::Doors::All, progress);
    if (!progression)
        return fail(progression.error());
    StandIn standIn(world, progression->state, progression->player);
    WalkableGround ground(standIn.nav(), progression->reached, kBotSpacing);
    Territory territory{world, std::move(*progression), std::move(ground)};
    territory.depths.fill(territory.ground.count());
    territory.ground.walkOutward(territory.ground.sampleAt(territory.progression.starts.front()),
                                 [&](int sample, float metres) {
                                     territory.depths[sample] = metres;
                                     return true;
                                 });
    StandIn atFirst(world, State::initial(*world, 1), territory.player());
    for (int sample = 0; sample < territory.ground.count(); ++sample)
        territory.isCovered.push_back(atFirst.nav().isOpen(territory.ground[sample].spot.cell) ? 0 : 1);
    territory.affects = findEffects(*world);
    territory.barsTheWay = findWhatBarsTheWay(*world, territory.progression, territory.affects);
    territory.encounterOf = findEncounters(*world);
    return territory;
}

} // namespace garrison
