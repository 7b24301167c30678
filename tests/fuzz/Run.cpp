// The input is what follows a section's opening, whose checksum would turn away all that the fuzzer changed.

#include "core/replay/Script.h"
#include "core/replay/runs/RunReader.h"
#include "core/replay/testing/ScenarioRun.h"
#include "core/runtime/run/RunWriter.h"
#include "tests/fuzz/Fuzz.h"
#include "tests/stage/Forgery.h"

void garrison::fuzz::tryInput(std::string_view bytes)
{
    static test::Brawl brawl(1);
    static const Opening opening = openingAt(brawl.simulation, Signature::of(brawl.simulation.world()));
    RunWriter writer;
    for (int frame = 0; bytes == "sample" && frame < 50; ++frame) {
        const std::vector<Step> steps = brawl.run(10).nextSteps();
        writer.add(brawl.simulation, {steps, std::array{Pose{.who = brawl.simulation.world().players[0]}}});
        fmt::print("{}", std::exchange(writer.bytes, {}));
    }
    writer.begin(opening);
    const Result<RunFile> run = readRun(std::string(kRunHeader).append(writer.bytes).append(bytes));
    require(run.has_value(), "what came before a fault stays");
    const Scenario scenario = scenarioOf(run->sections.back());
    runScenario(brawl.simulation.sharedWorld(), scenario, std::min(scenario.frames, kFramesPerSecond));
}

GARRISON_FUZZER
