#include "core/analysis/playtest/Playtest.h"
#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/analysis/reports/Report.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cstdio>

namespace garrison {

class PlaytestCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.variant(m_variant);
        arguments.add("--seeds", m_seeds, "One seed, or a range with both ends included (1..4)").shownAs("A..B");
        arguments.add("--frames", m_options.mostFrames, "Stop a run after this many frames (216000, an hour)")
            .between(1, kMostFrames);
        arguments.add("--damage", m_damage, "What each of the bot's hits does (25)");
        arguments.add("--attack-range", m_attackRange, "How far the bot's hits reach, in metres (2.5)");
        arguments.add("--save", m_folder, "Write each run as a scenario, seed-N.json, in this folder").shownAs("DIR");
        arguments.add("--pacing", m_withPacing, "With --json, add live enemies and damage for each second");
        arguments.json(m_isJson);
        arguments.example("Example: garrison playtest castle.json --seeds 1..100 --json > runs.jsonl");
    }

    Result<Outcome> run() override
    {
        const auto seeds = readSeeds();
        if (!seeds)
            return fail(seeds.error());
        if (!(m_damage > 0 && m_damage <= 1e6) || !(m_attackRange > 0 && m_attackRange <= 1000))
            return fail("--damage must be above 0 and at most 1000000, and --attack-range above 0 and at most 1000");
        m_options.damage = static_cast<float>(m_damage);
        m_options.attackRange = static_cast<float>(m_attackRange);
        const auto world = openWorld(m_path, m_variant);
        if (!world)
            return fail(world.error());

        // Lines of results show how far it is, and a progress line would be torn by them.
        Progress progress;
        Result<> saved;
        const auto onRun = [&](const BotRun& run) {
            print(run);
            if (!m_folder.empty())
                saved = writeScenarioFile(fmt::format("{}/seed-{}.json", m_folder, run.seed), run.scenario);
            if (!saved)
                progress.cancel();
        };
        const Result<> played = runPlaytests(*world, seeds->first, seeds->second, m_options, onRun, progress);
        if (!saved)
            return fail(saved.error());
        if (!played)
            return failIn(m_path, played.error());
        if (!m_isJson)
            printSummary();
        return m_troubled > 0 ? Outcome::FoundSomething : Outcome::Fine;
    }

private:
    Result<std::pair<int, int>> readSeeds() const
    {
        const auto read = [](std::string_view text) {
            int seed = kNone;
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
            return error == std::errc() && end == text.data() + text.size() ? seed : kNone;
        };
        const std::string_view text = m_seeds;
        const std::size_t dots = text.find("..");
        const int first = read(text.substr(0, dots));
        const int last = dots == std::string_view::npos ? first : read(text.substr(dots + 2));
        if (first < 0 || last < first)
            return fail("--seeds must be a whole number or a rising range, as in 7 or 1..20, not \"{}\"", m_seeds);
        return std::pair(first, last);
    }

    void print(const BotRun& run)
    {
        ++m_runs;
        m_troubled += run.foundSomething() ? 1 : 0;
        for (const EncounterScore& score : run.encounters) {
            const auto known = std::ranges::find(m_totals, score.name, &Total::name);
            Total& total = known == m_totals.end() ? m_totals.emplace_back(Total{score.name}) : *known;
            total.damage += score.damageTaken;
            total.deaths += score.deaths;
            total.kills += score.kills;
            total.seconds += static_cast<double>(score.frames) / kFramesPerSecond;
        }
        if (m_isJson)
            printJson(botRunToJson(run, m_withPacing));
        else
            printForPeople(run);
        std::fflush(stdout);
    }

    static void printForPeople(const BotRun& run)
    {
        fmt::print("seed {}: {}; {} live at most, {:.1f} on average; {:.0f} damage, {}, {}\n", run.seed,
                   endingInWords(run), run.peakLive, run.averageLive, run.damageTaken,
                   counted(run.deaths.size(), "death"), counted(static_cast<std::size_t>(run.kills), "kill"));
        for (const MissedGround& ground : run.missed)
            fmt::print("  missed {:.0f} m² round {}\n", ground.area, placeInWords(ground.position));
        for (const Incident& stuck : run.stuck)
            fmt::print("  {} was stuck at {} in frame {}\n", stuck.entity, placeInWords(stuck.position), stuck.frame);
        if (!run.neverMet.empty())
            fmt::print("  never met {}\n", fmt::join(run.neverMet, ", "));
    }

    void printSummary() const
    {
        const auto runs = static_cast<double>(m_runs);
        if (!m_totals.empty())
            fmt::print("\n{:<24} {:>8} {:>8} {:>8} {:>8}\n", "Mean by encounter", "damage", "deaths", "kills",
                       "seconds");
        for (const Total& total : m_totals) {
            fmt::print("{:<24} {:>8.0f} {:>8.1f} {:>8.1f} {:>8.0f}\n", total.name, total.damage / runs,
                       total.deaths / runs, total.kills / runs, total.seconds / runs);
        }
        fmt::print("\n{}, {} of which did not finish or had an enemy stuck\n", counted(m_runs, "run"), m_troubled);
    }

    struct Total {
        std::string name;
        double damage = 0;
        double deaths = 0;
        double kills = 0;
        double seconds = 0;
    };

    std::string m_path;
    std::string m_variant;
    std::string m_seeds = "1..4";
    PlaytestOptions m_options;
    double m_damage = m_options.damage;
    double m_attackRange = m_options.attackRange;
    std::string m_folder;
    bool m_withPacing = false;
    bool m_isJson = false;
    std::size_t m_runs = 0;
    int m_troubled = 0;
    std::vector<Total> m_totals;
};

GARRISON_COMMAND(PlaytestCommand, "playtest", "Send a seeded bot through the level");

} // namespace garrison
