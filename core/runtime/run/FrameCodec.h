#pragma once

// A frame's inputs, in about two bytes a pose. Each pose is written as how far it is from where the two before it
// point, and a name is spelt only the first time. A key frame starts both afresh.

#include "core/ai/World.h"
#include "core/runtime/run/Bits.h"
#include "core/runtime/session/InputQueue.h"

namespace garrison {

inline constexpr int kMostInputsInFrame = 100'000;

/// What the writer and the reader both know of someone who is posed.
struct PoseTrack {
    using Numbers = std::array<std::int64_t, 5>; ///< x, y, z, yaw and pitch.

    Numbers last{};
    Numbers change{};
    int next = kNone; ///< Who was posed after it, last time.
    bool hasYaw = true;
    bool isNew = true;

    void follow(const Numbers& now);
};

class FrameEncoder {
public:
    /// Makes the next frame a key frame.
    void forget();
    /// The world is the one that the frame left.
    void write(BitWriter& out, const World& world, const Inputs& inputs);

private:
    void write(BitWriter& out, const World& world, const Pose& pose);

    Array<PoseTrack> m_tracks;
    Array<std::string> m_names; ///< For those, and more that are kept for their memory.
    ById<EntityId, int> m_trackOf;
    int m_previous = kNone;
};

class FrameDecoder {
public:
    void forget();
    /// Leaves the reader unsound unless each input is one that a game could have given. The poses go by names, which
    /// are views of the reader's bytes.
    void read(BitReader& in, InputQueue& inputs);

private:
    void readPose(BitReader& in, bool isUsual, InputQueue& inputs);

    Array<PoseTrack> m_tracks;
    Array<std::string_view> m_names;
    int m_previous = kNone;
    Step m_step;
};

/// How many of a step's fields a run holds. A test holds it against the step's table.
std::size_t recordedStepFieldCount();

} // namespace garrison
