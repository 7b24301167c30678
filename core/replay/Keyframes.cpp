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
        std::erase_if(m_states, [this, first = m_states.front()->frame](const auto& kept) {
            return kept->frame != first && !isDue(kept->frame);
        });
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

void Keyframes::forgetBefore(int frame)
{
    std::erase_if(m_states, [first = before(frame).frame](const auto& kept) { return kept->frame < first; });
    measure();
}

const State& Keyframes::before(int frame) const
{
    const auto frameOf = [](const auto& kept) { return kept->frame; };
    return **std::prev(std::ranges::upper_bound(m_states.begin() + 1, m_states.end(), frame, {}, frameOf));
}

void Keyframes::measure()
{
    m_bytes = 0;
    for (const auto& state : m_states)
        m_bytes += state->byteSize();
}

} // namespace garrison
