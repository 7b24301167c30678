#pragma once

#include <cstdint>

namespace garrison {

/// Scatters the bits of a number (the SplitMix64 finaliser).
constexpr std::uint64_t mixBits(std::uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/// A generator that is one copyable word and, unlike the standard distributions, the same on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed = 1)
        : m_state(mixBits(seed))
    {
    }

    std::uint64_t next() { return mixBits(m_state += 0x9e3779b97f4a7c15); }
    /// From `low` up to `high`.
    float between(float low, float high) { return low + (high - low) * static_cast<float>(next() >> 40) * 0x1p-24f; }
    /// From 0 to `count` - 1.
    int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }

private:
    std::uint64_t m_state;
};

} // namespace garrison
