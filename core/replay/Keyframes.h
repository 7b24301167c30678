#pragma once

#include "core/ai/State.h"

#include <memory>

namespace garrison {

struct KeyframeLimits {
    int interval = 60; ///< frames
    std::size_t mostBytes = std::size_t{128} << 20U;
};

/// Copies of a run's state at even intervals. When they outgrow their limit, every other one goes.
/// Copies of this share the states.
class Keyframes {
public:
    Keyframes(const State& initial, KeyframeLimits limits);

    /// Takes each frame's state in turn, and keeps those that are due.
    void offer(const State& state);
    void forgetAfter(int frame);
    /// Keeps the last at or before that frame, and the later ones.
    void forgetBefore(int frame);

    /// The last at or before `frame`, or else the first.
    const State& before(int frame) const;
    int interval() const { return m_limits.interval; }
    std::size_t byteSize() const { return m_bytes; }

private:
    bool isDue(int frame) const { return (frame + 1) % m_limits.interval == 0; }
    void measure();

    KeyframeLimits m_limits;
    Array<std::shared_ptr<const State>> m_states;
    std::size_t m_bytes = 0;
};

} // namespace garrison
