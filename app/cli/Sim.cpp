#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "app/cli/Playing.h"
#include "core/files/Files.h"
#include "core/layout/json/JsonText.h"
#include "core/replay/EventLines.h"
#include "core/replay/Script.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/runs/RunReader.h"
#include "core/replay/testing/ScenarioRun.h"
#include "core/runtime/run/RunWriter.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace garrison {

class SimCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        m_play.declare(arguments);
        arguments.add("--frames", m_frames, "Run this many frames instead of the scenario's").between(0, kMostFrames);
        arguments.add("--all", m_runsAll, "Run each of the layout's scenarios, and print results instead of events");
        arguments.add("--junit", m_junitPath, "Also write the results as JUnit XML").shownAs("FILE");
        arguments.add("--record", m_recordPath, "Also write the run, as a game would").shownAs("FILE");
        arguments.json(m_isJson);
        arguments.example("Exits 1 if an expectation fails, or a replay parts from its run. For a team's CI:\n"
                          "  garrison sim castle.garrison --all --junit encounters.xml");
    }

    Result<Outcome> run() override
    {
        if (m_runsAll && !m_play.scenario.empty())
            return fail("give --scenario or --all, not both");
        if (m_runsAll && !m_recordPath.empty())
            return fail("--record takes one scenario, not --all");
        if (!m_recordPath.empty() && !isRunFile(m_recordPath))
            return fail("{}: the name of a run must end in {}", m_recordPath, kRunSuffix);
        const Result<Layout> layout = openLayout(m_play.path);
        if (!layout)
            return fail(layout.error());

        std::vector<std::string> names;
        for (const auto& [name, scenario] : layout->allDefinitions().scenarios) {
            if (m_play.variant.empty() || scenario.suits(m_play.variant))
                names.push_back(name);
        }
        if (!m_runsAll && m_play.scenario.empty() && !names.empty()) {
            printMessage(
                fmt::format("note: without --scenario or --all, the players stand still. The layout has {}: {}",
                            counted(names.size(), "scenario"), fmt::join(names, ", ")));
        }
        if (!m_runsAll)
            names = {m_play.scenario};
        if (names.empty()) {
            const Result<Layout> variant = pickVariant(*layout, m_play.path, m_play.variant);
            return variant ? fail("{}: there are no scenarios to run", m_play.path) : fail(variant.error());
        }

        std::vector<ScenarioRun> runs;
        Outcome outcome = Outcome::Fine;
        for (const std::string& name : names) {
            const auto world = worldOf(*layout, m_play.variantFor(*layout, name));
            if (!world)
                return fail(world.error());
            const Result<std::vector<Scenario>> parts = m_play.partsIn(*world, name);
            if (!parts)
                return fail(parts.error());
            for (const Scenario& part : *parts) {
                const std::string title = (name.empty() ? "standing still" : validUtf8(name))
                    + (parts->size() > 1 ? fmt::format(", part {}", &part - parts->data() + 1) : "");
                warnOfMismatch(title, *world, part);
                runs.push_back(play(*world, part));
                runs.back().name = title;
                report(runs.back());
                outcomeOfReplay(title, runs.back().partsAt);
                outcome = runs.back().hasFailed() ? Outcome::FoundSomething : outcome;
            }
        }
        if (const Result<> written =
                m_recordPath.empty() ? Result<>() : writeFile(m_recordPath, std::string(kRunHeader) + m_recorder.bytes);
            !written)
            return fail(written.error());
        if (m_junitPath.empty())
            return outcome;
        return writeFile(m_junitPath, junitXml(validUtf8(fileNameOf(m_play.path)), runs)).map([&] { return outcome; });
    }

private:
    Result<std::shared_ptr<const World>> worldOf(const Layout& layout, const std::string& variant)
    {
        const auto [known, isNew] = m_worlds.try_emplace(variant);
        if (isNew)
            known->second = pickVariant(layout, m_play.path, variant).and_then([](const Layout& picked) {
                return openWorld(picked);
            });
        return known->second;
    }

    ScenarioRun play(const std::shared_ptr<const World>& world, const Scenario& scenario)
    {
        const int frames = m_frames ? firstFrameOf(scenario) + *m_frames : scenario.frames;
        if (m_runsAll)
            return runScenario(world, scenario, frames);
        const std::shared_ptr<const World> cast = Script(world, scenario).cast();
        EventLines lines(*cast);
        std::string text;
        const auto begin = [&](const Simulation& simulation) {
            if (!m_recordPath.empty())
                m_recorder.begin(openingAt(simulation, Signature::of(*world)));
        };
        const auto watch = [&](const Simulation& simulation, const Inputs& inputs, std::span<const Event> events) {
            if (!m_recordPath.empty())
                m_recorder.add(simulation, inputs);
            if (simulation.state().frame == frames - 1)
                m_recorder.check(simulation.state());
            text.clear();
            for (const Event& event : events) {
                if (m_isJson)
                    lines.append(text, event);
                else
                    text += fmt::format("{:>6}  {}\n", event.frame, plainText(*cast, describeEvent(*cast, event)));
            }
            if (!text.empty())
                fmt::print("{}", text);
        };
        return runScenario(world, scenario, frames, {begin, watch});
    }

    static std::vector<std::string> failuresOf(const ScenarioRun& run)
    {
        std::vector<std::string> failures;
        for (std::size_t i = 0; i < run.expectations.size(); ++i) {
            if (const Judgement& judgement = run.judgements.at(i); judgement.verdict == Judgement::Verdict::Failed)
                failures.push_back(fmt::format("{}: {}", describeExpectation(run.expectations[i]), judgement.reason));
        }
        return failures;
    }

    void report(const ScenarioRun& run) const
    {
        const std::vector<std::string> failures = failuresOf(run);
        const int passed = run.count(Judgement::Verdict::Passed);
        const int undecided = run.count(Judgement::Verdict::Undecided);
        if (m_isJson && m_runsAll) {
            printJson({{"scenario", run.name},
                       {"frames", run.frames},
                       {"hash", run.hash},
                       {"passed", passed},
                       {"undecided", undecided},
                       {"failures", failures}});
        } else if (m_isJson) {
            printJson({{"frame", run.frames - 1}, {"event", "end"}, {"who", nullptr}, {"hash", run.hash}});
            for (const std::string& failure : failures)
                printMessage(fmt::format("{}: failed: {}", run.name, failure));
        } else {
            fmt::print("{}  {}: {}, {} of {} met{}, hash {}\n", !run.hasFailed() ? "ok    " : "FAILED", run.name,
                       counted(static_cast<std::size_t>(run.frames), "frame"), passed,
                       counted(run.expectations.size(), "expectation"),
                       undecided > 0 ? fmt::format(" and {} not reached", undecided) : "", run.hash);
            for (const std::string& failure : failures)
                fmt::print("        expected {}\n", failure);
        }
    }

    PlayArguments m_play;
    Named<Result<std::shared_ptr<const World>>> m_worlds; ///< By variant.
    std::optional<int> m_frames;
    std::string m_junitPath;
    std::string m_recordPath;
    RunWriter m_recorder;
    bool m_runsAll = false;
    bool m_isJson = false;
};

GARRISON_COMMAND(SimCommand, "sim", "Run a scenario, print its events and check its expectations");

} // namespace garrison
