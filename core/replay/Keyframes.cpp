#include "core/replay/Keyframes.h"

#include <algorithm>

namespace garrison {

Keyframes::Keyframes(const State& initial, KeyframeLimits limits)
    : m_limits(limits)
{
    m_states.push_back(std::make_shared<const State>(initial));
    measure();
}

void Keyframes::offer(const State& state)
{
    if (!isDue(state.frame))
        return;
    m_states.push_back(std::make_shared<const State>(state));
    m_bytes += m_states.back()->byteSize();
    while (m_bytes > m_limits.mostBytes && m_states.count() > 2) {
        m_limits.interval *= 2;
        std::erase_if(m_states, [this](const auto& kept) { return !isDue(kept->frame); });
        measure();
    }
}

void Keyframes::forgetAfter(int frame)
{
    while (m_states.count() > 1 && m_states.back()->frame > frame) {
        m_bytes -= m_states.back()->byteSize();
        m_states.pop_back();
    }
}

const State& Keyframes::before(int frame) const
{
    return *m_states[std::clamp((frame + 1) / m_limits.interval, 0, m_states.count() - 1)];
}

void Keyframes::measure()
{
    m_bytes = 0;
    for (const auto& state : m_states)
        m_bytes += state->byteSize();
}

} // namespace garrison
