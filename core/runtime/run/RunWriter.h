#pragma once

#include "core/ai/Simulation.h"
#include "core/runtime/run/FrameCodec.h"
#include "core/runtime/run/Framing.h"
#include "core/runtime/run/Opening.h"

namespace garrison {

/// The opening of a section that goes on from this state. `signature` is that of the simulation's layout.
Opening openingAt(const Simulation& simulation, const Signature& signature);

/// Turns what happens to a simulation into the records of a run. Its memory does not grow with the run.
class RunWriter {
public:
    /// How many frames lie between key frames, and between hashes.
    static constexpr int kStride = kFramesPerSecond;

    void begin(const Opening& opening);
    /// After each frame.
    void add(const Simulation& simulation, const Inputs& inputs);
    /// Writes the hash, unless this frame has one. The next frame is then a key frame.
    void check(const State& state);
    /// The game has gone back to the state after that frame of this section.
    void rewind(int frame);

    /// What has been written since the caller last cleared it.
    std::string bytes;

private:
    void put(RunRecord sort);

    FrameEncoder m_encoder;
    Likeness m_likeness;
    std::string m_body;
    std::uint64_t m_checksum = 0; ///< Of the frames since the last key frame.
    int m_sinceKey = 0;
};

} // namespace garrison
