#include "core/analysis/playtest/Territory.h"

#include "core/analysis/proofs/Bearing.h"
#include "core/analysis/reports/ground/CallChains.h"
#include "core/analysis/stealth/Lookouts.h"

#include <algorithm>

namespace garrison {

namespace {

/// The bot needs to know where it has been, not every nook, unless it is to hide in them.
constexpr float kBotSpacing = 2; // metres
constexpr std::string_view kEncounterTag = "encounter:";

/// A placer's encounter tag, else its layer, else what spawns it, else empty.
std::string encounterOfPlacer(const World& world, EntityId placer)
{
    const Array<EdgeId> starters = startersOf(world, placer);
    const Entity& authored = world.authored(placer);
    for (const std::string& tag : authored.tags) {
        if (tag.starts_with(kEncounterTag))
            return tag.substr(kEncounterTag.size());
    }
    if (!authored.layer.empty())
        return authored.layer;
    const Placed& placed = world.entities[placer];
    const Trigger trigger = world.fields<Placer>(placer).trigger;
    const EntityId source = trigger == Trigger::Volume ? placed.volume
        : trigger == Trigger::Distance                 ? placed.reference
        : starters.empty()                             ? kNone
                                                       : world.wiring[starters.front()].from;
    return source == kNone ? std::string() : world.nameOf(source);
}

/// Placers that nothing else ties together are grouped with their neighbours.
ById<EntityId, std::string> findEncounters(const World& world)
{
    constexpr float kNeighbourly = 12; // metres
    ById<EntityId, std::string> names;
    names.setCount(world.entities.count());
    Array<EntityId> leaders;
    for (const EntityId entity : names.ids()) {
        if (world.entities[entity].kind != Kind::Placer)
            continue;
        names[entity] = encounterOfPlacer(world, entity);
        if (!names[entity].empty())
            continue;
        const auto leader = std::ranges::find_if(leaders, [&](EntityId other) {
            return glm::distance(world.entities[other].position, world.entities[entity].position) < kNeighbourly;
        });
        names[entity] = "near " + world.nameOf(leader == leaders.end() ? leaders[leaders.add(entity)] : *leader);
    }
    return names;
}

ById<EntityId, Array<EntityId>> findEffects(const World& world)
{
    ById<EntityId, Array<EntityId>> affects;
    for (const EntityId entity : world.entities.ids()) {
        affects.push_back(world.wiring.watchersOf(entity));
        std::ranges::copy(world.wiring.locksOf(entity), std::back_inserter(affects.back()));
    }
    for (const Edge& edge : world.wiring.edges()) {
        affects[edge.from].push_back(edge.to);
        if (edge.moment == Moment::WaveBegins)
            affects[edge.to].push_back(edge.from);
    }
    return affects;
}

ById<EntityId, char> findWhatBarsTheWay(const World& world, const Progression& progression,
                                        const ById<EntityId, Array<EntityId>>& affects)
{
    ById<EntityId, char> bars;
    for (const Array<EntityId>& affected : affects)
        bars.push_back(affected.empty() ? 0 : 1);
    for (const Step& step : progression.setUp) {
        if (step.verb == Verb::Lower)
            bars[world.find(step.who)] = 1;
    }
    return bars;
}

} // namespace

Result<Territory> Territory::survey(const std::shared_ptr<const World>& world, const PlaytestOptions& options,
                                    const Progress& progress)
{
    auto progression = Progression::find(world, options.attackRange, Progression::Doors::All, progress);
    if (!progression)
        return fail(progression.error());
    StandIn standIn(world, progression->state, progression->player);
    WalkableGround ground(standIn.nav(), progression->reached, options.style == PlayStyle::Sneak ? 0 : kBotSpacing);
    Territory territory{world, std::move(*progression), std::move(ground)};
    territory.players = {territory.progression.player};
    for (const EntityId player : world->players) {
        const Placed& placed = world->entities[player];
        if (territory.players.count() != options.players && player != territory.players.front()
            && world->authored(player).enabled
            && standIn.frame().groundFor(world->types[placed.type].agent, placed.position))
            territory.players.push_back(player);
    }
    if (options.style == PlayStyle::Sneak) {
        territory.unseen = withPlayersUnseen(*world);
        territory.bearsOnAWay = Bearing(*world, territory.progression).matters;
        for (const EntityId exit : placesTagged(*world, territory.progression, kExitTag)) {
            if (const NavPoint spot = standIn.nav().nearest(world->entities[exit].position))
                territory.exits.push_back(spot);
        }
        if (territory.exits.empty())
            return fail("a bot that sneaks makes for an exit, so tag a marker on the navmesh {}", kExitTag);
    }
    territory.depths.fill(territory.ground.count());
    territory.ground.walkOutward(territory.ground.sampleAt(territory.progression.starts.front()),
                                 [&](int sample, float metres) {
                                     territory.depths[sample] = metres;
                                     return true;
                                 });
    StandIn atFirst(world, State::initial(*world, 1), territory.players.front());
    for (int sample = 0; sample < territory.ground.count(); ++sample)
        territory.isCovered.push_back(atFirst.nav().isOpen(territory.ground[sample].spot.cell) ? 0 : 1);
    territory.affects = findEffects(*world);
    territory.barsTheWay = findWhatBarsTheWay(*world, territory.progression, territory.affects);
    territory.encounterOf = findEncounters(*world);
    return territory;
}

} // namespace garrison
