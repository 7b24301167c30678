#include "core/analysis/playtest/Territory.h"

#include "core/analysis/reports/ground/CallChains.h"
#include "core/analysis/reports/ground/StandIn.h"

namespace garrison {

namespace {

/// The bot needs to know where it has been, not every nook.
constexpr float kBotSpacing = 2; // metres
constexpr std::string_view kEncounterTag = "encounter:";

/// A placer's encounter tag, else its layer, else what spawns it, else its own name.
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
    return world.nameOf(source == kNone ? placer : source);
}

Array<char> findWhatBarsTheWay(const World& world, const Progression& progression)
{
    Array<char> bars;
    bars.fill(world.entities.count());
    for (int entity = 0; entity < world.entities.count(); ++entity) {
        const Placed& placed = world.entities[entity];
        for (const int watched : placed.kind == Kind::DeathActor ? placed.members : Array<int>())
            bars[watched] = 1;
        for (const Array<int>& wave : placed.waves) {
            for (const int placer : wave)
                bars[placer] = 1;
        }
        if (!placed.healthCalls.empty())
            bars[entity] = 1;
    }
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
    territory.barsTheWay = findWhatBarsTheWay(*world, territory.progression);
    const Array<Array<int>> starters = findStarters(*world);
    for (int entity = 0; entity < world->entities.count(); ++entity) {
        const bool isPlacer = world->entities[entity].kind == Kind::Placer;
        territory.encounterOf.push_back(isPlacer ? encounterOfPlacer(*world, entity, starters[entity]) : "");
    }
    return territory;
}

} // namespace garrison
