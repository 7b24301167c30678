// The input is the text inside a progress file, or the checksum would turn away all that the fuzzer changed.

#include "tests/fuzz/Fuzz.h"
#include "tests/stage/Forgery.h"

void garrison::fuzz::tryInput(std::string_view bytes)
{
    static test::Brawl brawl(1);
    if (bytes == "sample")
        fmt::print("{}", progressOf(brawl.run(600).simulation.world(), brawl.simulation.state()));
    Simulation simulation(brawl.simulation.sharedWorld());
    const std::uint64_t before = simulation.state().hashValue();
    if (!loadProgress(simulation, bytes))
        return require(simulation.state().hashValue() == before, "a refusal changes nothing");
    State spare;
    require(restoreSave(simulation, saveOf(simulation.state(), 0), 0, spare).has_value(), "what loaded can be saved");
    for (int frame = 0; frame < kFramesPerSecond / 2; ++frame)
        simulation.step();
}

GARRISON_FUZZER
