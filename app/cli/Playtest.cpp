#include "app/cli/BotArguments.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/analysis/playtest/Comparison.h"
#include "core/analysis/reports/Report.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>

namespace garrison {

class PlaytestCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.variant(m_variant);
        m_bot.declare(arguments);
        arguments.add("--save", m_folder, "Write each run as a scenario, seed-N.json, in this folder").shownAs("DIR");
        arguments.add("--pacing", m_withPacing, "With --json, add live enemies and damage for each second");
        arguments.json(m_isJson);
        arguments.example("Examples:\n  garrison playtest castle.json --seeds 1..100 --json > runs.jsonl\n"
                          "  garrison playtest castle.json --variant hard --against-variant default");
    }

    Result<Outcome> run() override
    {
        const auto world = m_bot.read().and_then([&] { return openWorld(m_path, m_variant); });
        if (!world)
            return fail(world.error());
        const Result<Array<BotRun>> before = m_bot.compares() ? playBaseline() : Array<BotRun>();
        if (!before)
            return fail(before.error());

        // Lines of results show how far it is, and a progress line would be torn by them.
        Progress progress;
        Result<> saved;
        Array<BotRun> runs;
        const auto onRun = [&](BotRun run) {
            if (!m_isJson)
                printForPeople(run);
            else if (!m_bot.compares())
                printJson(botRunToJson(run, m_withPacing));
            std::fflush(stdout);
            if (!m_folder.empty())
                saved = writeScenarioFile(fmt::format("{}/seed-{}.json", m_folder, run.seed), run.scenario);
            if (!saved)
                progress.cancel();
            runs.push_back(withoutItsBulk(std::move(run)));
        };
        const Result<> played = runPlaytests(*world, m_bot.firstSeed, m_bot.lastSeed, m_bot.options, onRun, progress);
        if (!saved)
            return fail(saved.error());
        if (!played)
            return failIn(m_path, played.error());

        const auto troubled = std::ranges::count_if(runs, &BotRun::foundSomething);
        if (m_isJson && m_bot.compares())
            printJson(comparisonToJson(comparePlaytests(*before, runs)));
        if (!m_isJson) {
            m_bot.compares() ? printComparison(comparePlaytests(*before, runs)) : printSummary(summarise(runs));
            fmt::print("\n{}, {} of which did not finish or had an enemy stuck\n", counted(runs.size(), "run"),
                       troubled);
            if (const auto troubledBefore = std::ranges::count_if(*before, &BotRun::foundSomething); troubledBefore > 0)
                fmt::print("In {}, that is so of {}\n", m_bot.baselineTitle(m_path, m_variant), troubledBefore);
        }
        return troubled > 0 ? Outcome::FoundSomething : Outcome::Fine;
    }

private:
    static BotRun withoutItsBulk(BotRun run)
    {
        run.scenario = {};
        run.pacing = Array<Pace>();
        run.neverMet = Array<std::string>();
        return run;
    }

    Result<Array<BotRun>> playBaseline() const
    {
        return m_bot.openBaseline(m_path, m_variant).and_then([&](const auto& world) -> Result<Array<BotRun>> {
            Array<BotRun> runs;
            const auto keep = [&](BotRun run) { runs.push_back(withoutItsBulk(std::move(run))); };
            const Result<> played =
                runPlaytests(world, m_bot.firstSeed, m_bot.lastSeed, m_bot.options, keep, ConsoleProgress());
            if (!played)
                return failIn(m_bot.baselineTitle(m_path, m_variant), played.error());
            return runs;
        });
    }

    void printForPeople(const BotRun& run) const
    {
        fmt::print("seed {}: {}; {} live at most, {:.1f} on average; {:.0f} damage, {}, {}\n", run.seed,
                   endingInWords(run), run.peakLive, run.averageLive, run.damageTaken,
                   counted(run.deaths.size(), "death"), counted(static_cast<std::size_t>(run.kills), "kill"));
        for (const MissedGround& ground : run.missed)
            fmt::print("  missed {:.0f} m² round {}\n", ground.area, placeInWords(ground.position));
        for (const Incident& stuck : run.stuck)
            fmt::print("  {} was stuck at {} in frame {}\n", stuck.entity, placeInWords(stuck.position), stuck.frame);
        if (!run.neverMet.empty() && m_bot.options.style == PlayStyle::Fight && !m_bot.compares())
            fmt::print("  never met {}\n", fmt::join(run.neverMet, ", "));
    }

    static void printSummary(const Array<EncounterSummary>& rows)
    {
        constexpr const char* kRow = "{:<24} {:>13} {:>11} {:>12} {:>10} {:>12}\n";
        fmt::print("\n");
        fmt::print(fmt::runtime(kRow), "Mean by encounter", "damage", "deaths", "kills", "seconds", "alerted");
        for (const EncounterSummary& row : rows)
            fmt::print(fmt::runtime(kRow), row.name, row.damage.words(0), row.deaths.words(1), row.kills.words(1),
                       row.seconds.words(0), row.alerted.words(1));
    }

    void printComparison(const Array<EncounterChange>& rows) const
    {
        constexpr const char* kRow = "{:<20} {:>13} {:>13} {:>13} {:>11}  {}\n";
        fmt::print("\nFrom {} to {}\n", m_bot.baselineTitle(m_path, m_variant), titleOf(m_path, m_variant));
        fmt::print(fmt::runtime(kRow), "encounter", "damage before", "after", "deaths before", "after", "it is now");
        for (const EncounterChange& row : rows)
            fmt::print(fmt::runtime(kRow), row.after.name, row.before.damage.words(0), row.after.damage.words(0),
                       row.before.deaths.words(1), row.after.deaths.words(1), row.words());
    }

    std::string m_path;
    std::string m_variant;
    BotArguments m_bot;
    std::string m_folder;
    bool m_withPacing = false;
    bool m_isJson = false;
};

GARRISON_COMMAND(PlaytestCommand, "playtest", "Send a seeded bot through the level, or compare two versions of it");

} // namespace garrison
