// The input picks a true state and forges words of it, or the checksum would turn away all that the fuzzer changed.

#include "tests/fuzz/Fuzz.h"
#include "tests/stage/Forgery.h"

#include <map>

void garrison::fuzz::tryInput(std::string_view bytes)
{
    struct Edit {
        std::uint16_t part;
        std::uint16_t place;
        std::uint32_t value;
    };
    if (bytes.empty())
        return;
    static std::map<int, test::Brawl> brawls;
    const int seed = static_cast<std::uint8_t>(bytes[0]) % 32;
    const auto [entry, isNew] = brawls.try_emplace(seed, seed + 1);
    test::Brawl& brawl = entry->second.run(isNew ? 100 + 20 * seed : 0);

    State forged = brawl.simulation.state();
    for (bytes.remove_prefix(1); bytes.size() >= sizeof(Edit); bytes.remove_prefix(sizeof(Edit))) {
        Edit edit{};
        std::memcpy(&edit, bytes.data(), sizeof edit);
        test::forge(forged, edit.part, edit.place, edit.value);
    }
    Simulation simulation(brawl.simulation.sharedWorld());
    const std::uint64_t before = simulation.state().hashValue();
    State spare;
    if (!restoreSave(simulation, saveOf(forged, brawl.fingerprint), brawl.fingerprint, spare))
        return require(simulation.state().hashValue() == before, "a refusal changes nothing");
    for (int frame = 0; frame < kFramesPerSecond / 2; ++frame)
        simulation.step();
    progressOf(simulation.world(), simulation.state());
}

GARRISON_FUZZER
