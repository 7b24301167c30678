#include "core/analysis/playtest/Playtest.h"

#include "core/analysis/playtest/Party.h"
#include "core/analysis/reports/Report.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace garrison {

namespace {

BotRun playSeed(const Territory& territory, int seed, const PlaytestOptions& options, const Progress& progress)
{
    BotRun run{.seed = seed, .ending = Ending::OutOfTime, .players = territory.players.count()};
    for (const EntityId player : territory.players)
        run.health += territory.world->types[territory.world->entities[player].type].health;
    Simulation simulation(territory.world, seed);
    Scorekeeper scorekeeper(territory, run);
    Explorer explorer(territory, options, scorekeeper);
    Party party(territory, options, seed, explorer, scorekeeper);

    std::vector<Step> inputs;
    while (run.frames < options.mostFrames && run.ending == Ending::OutOfTime && !progress.isCancelled()) {
        const std::span<const Event> events = simulation.step(inputs);
        ++run.frames;
        const Frame frame = simulation.query();
        scorekeeper.record(frame, events);
        explorer.record(frame, events);
        inputs = party.act(frame, events);
        if (party.isDone())
            run.ending = Ending::Finished;
        else
            std::ranges::copy(inputs, std::back_inserter(run.scenario.steps));
    }

    scorekeeper.finish(simulation.state());
    explorer.describeGround(run);
    if (explorer.makesForAnExit())
        run.missed.clear();
    const bool gotThrough = explorer.makesForAnExit()
        ? explorer.hasLeft()
        : run.gotEverywhere() || explorer.hasOnlyLeftCornersBehind(simulation.query());
    if (run.ending == Ending::Finished && !gotThrough) {
        run.ending = Ending::Blocked;
        run.blockedBy = explorer.doorsInTheWay(simulation.query());
    }
    run.ending = run.gaveUpOn.empty() ? run.ending : Ending::Defeated;
    run.hash = simulation.state().hash();
    run.scenario.seed = seed;
    run.scenario.variant = simulation.world().layout.variant;
    run.scenario.frames = run.frames;
    run.scenario.note = fmt::format("The playtest bot's run with seed {}.", seed);
    return run;
}

Json pointToJson(Position position)
{
    return {position.x, position.y, position.z};
}

template <typename Item, typename ToJson>
Json listToJson(const Array<Item>& items, ToJson toJson)
{
    Json list = Json::array();
    for (const Item& item : items)
        list.push_back(toJson(item));
    return list;
}

Json incidentsToJson(const Array<Incident>& incidents, const char* entityField)
{
    return listToJson(incidents, [&](const Incident& incident) {
        Json json{{entityField, incident.entity.empty() ? Json() : Json(incident.entity)},
                  {"frame", incident.frame},
                  {"position", pointToJson(incident.position)}};
        if (!incident.encounter.empty())
            json["encounter"] = incident.encounter;
        return json;
    });
}

} // namespace

std::span<const std::string_view> choicesOf(Ending)
{
    static constexpr std::string_view kNames[] = {"finished", "blocked", "defeated", "out_of_time"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Skill)
{
    static constexpr std::string_view kNames[] = {"novice", "average", "expert"};
    return kNames;
}

std::span<const std::string_view> choicesOf(PlayStyle)
{
    static constexpr std::string_view kNames[] = {"fight", "sneak"};
    return kNames;
}

Result<> runPlaytests(const std::shared_ptr<const World>& world, int first, int last, const PlaytestOptions& given,
                      const std::function<void(BotRun)>& onRun, const Progress& progress)
{
    progress.report("Playing", 0);
    PlaytestOptions options = given;
    for (const EntityId player : world->players)
        options.attackRange = std::min(options.attackRange, reachOfKit(*world, player).value_or(kInfinity));
    const auto territory = Territory::survey(world, options, progress);
    if (!territory)
        return fail(territory.error());

    std::int64_t next = first;
    const auto deal = [&](tbb::flow_control& flow) {
        if (next > last || progress.isCancelled())
            flow.stop();
        return static_cast<int>(next++);
    };
    const auto play = [&](int seed) { return playSeed(*territory, seed, options, progress); };
    const auto hand = [&](BotRun run) {
        if (progress.isCancelled())
            return;
        const double done = (1.0 + run.seed - first) / (1.0 + last - first);
        onRun(std::move(run));
        progress.report("Playing", done);
    };
    tbb::parallel_pipeline(4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                           tbb::make_filter<void, int>(tbb::filter_mode::serial_in_order, deal)
                               & tbb::make_filter<int, BotRun>(tbb::filter_mode::parallel, play)
                               & tbb::make_filter<BotRun, void>(tbb::filter_mode::serial_in_order, hand));
    if (progress.isCancelled())
        return cancelled();
    return {};
}

Result<Array<BotRun>> playtest(const std::shared_ptr<const World>& world, int first, int last,
                               const PlaytestOptions& options, const Progress& progress)
{
    Array<BotRun> runs;
    const auto keep = [&](BotRun run) { runs.push_back(std::move(run)); };
    return runPlaytests(world, first, last, options, keep, progress).map([&] { return std::move(runs); });
}

Json botRunToJson(const BotRun& run, bool withPacing)
{
    const auto encounterToJson = [](const EncounterScore& score) {
        return Json{{"name", score.name},     {"damage_taken", score.damageTaken},
                    {"deaths", score.deaths}, {"kills", score.kills},
                    {"frames", score.frames}, {"alerted", score.alerted}};
    };
    const auto groundToJson = [](const MissedGround& ground) {
        return Json{{"position", pointToJson(ground.position)}, {"area", ground.area}};
    };
    Json json{{"seed", run.seed},
              {"ending", choicesOf(run.ending)[static_cast<std::size_t>(run.ending)]},
              {"frames", run.frames},
              {"players", run.players},
              {"got_everywhere", run.gotEverywhere()},
              {"explored", run.explored},
              {"peak_live", run.peakLive},
              {"average_live", run.averageLive},
              {"damage_taken", run.damageTaken},
              {"deaths", run.deaths.count()},
              {"kills", run.kills},
              {"encounters", listToJson(run.encounters, encounterToJson)},
              {"died_at", incidentsToJson(run.deaths, "by")},
              {"never_met", listToJson(run.neverMet, std::identity())},
              {"stuck", incidentsToJson(run.stuck, "entity")},
              {"missed", listToJson(run.missed, groundToJson)},
              {"blocked_by", listToJson(run.blockedBy, std::identity())},
              {"gave_up_on", listToJson(run.gaveUpOn, std::identity())},
              {"hash", run.hash}};
    if (withPacing) {
        json["pacing"] = {{"live", listToJson(run.pacing, std::mem_fn(&Pace::live))},
                          {"fighting", listToJson(run.pacing, std::mem_fn(&Pace::fighting))},
                          {"damage", listToJson(run.pacing, std::mem_fn(&Pace::damage))}};
    }
    return json;
}

std::string endingInWords(const BotRun& run)
{
    if (run.ending == Ending::Defeated)
        return fmt::format("gave up on {}, and played the rest in {}", listInWords(run.gaveUpOn), clockOf(run.frames));
    if (!run.blockedBy.empty())
        return fmt::format("was blocked by {} after {}", fmt::join(run.blockedBy, " and "), clockOf(run.frames));
    if (run.ending == Ending::Finished && !run.gotEverywhere())
        return "got to an exit in " + clockOf(run.frames);
    return fmt::format("{} {}",
                       run.ending == Ending::Finished      ? "got everywhere in"
                           : run.ending == Ending::Blocked ? "was blocked after"
                                                           : "ran out of time at",
                       clockOf(run.frames));
}

std::string clockOf(int frames)
{
    const int seconds = frames / kFramesPerSecond;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

} // namespace garrison
