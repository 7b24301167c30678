#pragma once

// States for the readers of saves and progress to be tried on, in tests and by the fuzzers.

#include "core/ai/Saves.h"
#include "tests/stage/RandomScene.h"

#include <cstring>

namespace garrison::test {

/// A random scene with a game's inputs in it.
class Brawl {
public:
    explicit Brawl(int seed)
        : m_random(static_cast<std::uint64_t>(seed))
        , simulation(randomScene(m_random, Cast::Tactical).world(), seed)
        , fingerprint(fingerprintOf(*simulation.sharedWorld()))
    {
    }

    std::vector<Step> nextSteps()
    {
        const World& world = *simulation.sharedWorld();
        if (m_random.below(4) != 0)
            return {};
        return {m_random.below(2) == 0 ? randomStep(m_random, world, Cast::Tactical) : randomGameStep(m_random, world)};
    }
    Brawl& run(int frames)
    {
        for (int i = 0; i < frames; ++i)
            simulation.step(nextSteps());
        return *this;
    }

private:
    Random m_random;

public:
    Simulation simulation;
    std::uint64_t fingerprint;
};

/// Writes over one word of one of the state's parts. The save of such a state has a true checksum.
inline void forge(State& state, unsigned part, unsigned place, std::uint32_t value)
{
    std::vector<std::span<std::byte>> parts;
    State::forEachArray(state, [&](auto& array) {
        if (std::span(array).size_bytes() >= sizeof value)
            parts.push_back(std::as_writable_bytes(std::span(array)));
    });
    // These two say how much of the state there is to write.
    const std::pair inUse(state.entitiesInUse, state.obstaclesInUse);
    parts.push_back(std::as_writable_bytes(std::span(static_cast<Counters*>(&state), 1)));
    // Most of what can go wrong is in the bodies and their minds.
    const std::span<std::byte> bytes = parts[part % 2 == 0 ? part / 2 % parts.size() : part / 2 % 3];
    std::memcpy(&bytes[place % (bytes.size() / sizeof value) * sizeof value], &value, sizeof value);
    std::tie(state.entitiesInUse, state.obstaclesInUse) = inUse;
}

} // namespace garrison::test
