#include "core/replay/testing/ScenarioRun.h"

#include "core/replay/Script.h"

#include <algorithm>

namespace garrison {

namespace {

std::string xmlAttribute(std::string_view text)
{
    std::string escaped;
    for (const char c : text) {
        if (std::string_view("<>&\"\t\n\r").find(c) != std::string_view::npos)
            escaped += fmt::format("&#{};", static_cast<int>(c));
        else
            escaped += static_cast<unsigned char>(c) < ' ' ? '?' : c; // XML 1.0 has no way to write the other controls.
    }
    return escaped;
}

std::string junitCase(const std::string& suite, std::string_view name, const Judgement& judgement)
{
    const std::string start = fmt::format(R"(    <testcase classname="{}" name="{}")", suite, xmlAttribute(name));
    if (judgement.verdict == Judgement::Verdict::Passed)
        return start + "/>\n";
    if (judgement.verdict == Judgement::Verdict::Undecided)
        return start + "><skipped message=\"the run was cut short\"/></testcase>\n";
    return fmt::format("{}><failure message=\"{}\"/></testcase>\n", start, xmlAttribute(judgement.reason));
}

} // namespace

int ScenarioRun::count(Judgement::Verdict verdict) const
{
    return static_cast<int>(std::ranges::count(judgements, verdict, &Judgement::verdict));
}

ScenarioRun runScenario(const std::shared_ptr<const World>& world, const Scenario& scenario, int frames,
                        const RunWatchers& watchers, const Progress& progress)
{
    Script script(world, scenario);
    Simulation simulation = script.start();
    Referee referee(world, scenario);
    if (watchers.onStart)
        watchers.onStart(simulation);
    std::optional<int> partsAt;
    int frame = simulation.state().frame + 1;
    for (; frame < frames && !progress.isCancelled(); ++frame) {
        const Inputs inputs = script.at(frame);
        const std::span<const Event> events = simulation.step(inputs);
        if (!partsAt && script.hasParted(simulation))
            partsAt = frame;
        if (watchers.onFrame)
            watchers.onFrame(simulation, inputs, events);
        referee.watchEvents(events, frame);
        if (referee.wantedFrame() == frame)
            referee.watchState(simulation.query());
    }
    referee.watchEvents({}, frame - 1);
    return {{}, scenario.expect, referee.judgements(), frame, simulation.state().hash(), partsAt};
}

std::string junitXml(std::string_view title, std::span<const ScenarioRun> runs)
{
    std::string xml =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"{}\">\n", xmlAttribute(title));
    for (const ScenarioRun& run : runs) {
        const std::string suite = xmlAttribute(run.name);
        xml += fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n",
                           suite, std::max(1, run.judgements.count()),
                           run.count(Judgement::Verdict::Failed) + (run.partsAt ? 1 : 0),
                           run.count(Judgement::Verdict::Undecided));
        if (run.partsAt) {
            xml += junitCase(
                suite, "goes as it did in the game",
                {Judgement::Verdict::Failed, *run.partsAt, fmt::format("it parts in frame {}", *run.partsAt)});
        } else if (run.expectations.empty())
            xml += junitCase(suite, "runs to its end", {.verdict = Judgement::Verdict::Passed});
        for (std::size_t i = 0; i < run.expectations.size(); ++i)
            xml += junitCase(suite, describeExpectation(run.expectations[i]), run.judgements.at(i));
        xml += "  </testsuite>\n";
    }
    return xml + "</testsuites>\n";
}

} // namespace garrison
