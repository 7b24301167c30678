#pragma once

#include <array>
#include <functional>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define GARRISON_SSE2
#endif

namespace garrison {

/// Four floats worked on at once. Comparisons give one bit a lane. Both versions give the same results.
#ifdef GARRISON_SSE2
struct Float4 {
    __m128 lanes;

    static Float4 all(float value) { return {_mm_set1_ps(value)}; }
    static Float4 load(const std::array<float, 4>& values) { return {_mm_loadu_ps(values.data())}; }
    std::array<float, 4> values() const
    {
        std::array<float, 4> result;
        _mm_storeu_ps(result.data(), lanes);
        return result;
    }

    friend Float4 operator+(Float4 a, Float4 b) { return {_mm_add_ps(a.lanes, b.lanes)}; }
    friend Float4 operator-(Float4 a, Float4 b) { return {_mm_sub_ps(a.lanes, b.lanes)}; }
    friend Float4 operator*(Float4 a, Float4 b) { return {_mm_mul_ps(a.lanes, b.lanes)}; }
    friend Float4 min(Float4 a, Float4 b) { return {_mm_min_ps(a.lanes, b.lanes)}; }
    friend Float4 max(Float4 a, Float4 b) { return {_mm_max_ps(a.lanes, b.lanes)}; }
    friend unsigned atMost(Float4 a, Float4 b)
    {
        return static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(a.lanes, b.lanes)));
    }
};
#else
struct Float4 {
    std::array<float, 4> lanes;

    static Float4 all(float value) { return {{value, value, value, value}}; }
    static Float4 load(const std::array<float, 4>& values) { return {values}; }
    std::array<float, 4> values() const { return lanes; }

    template <typename Operation>
    Float4 with(Float4 other, Operation operation) const
    {
        for (unsigned i = 0; i < 4; ++i)
            other.lanes[i] = operation(lanes[i], other.lanes[i]);
        return other;
    }

    friend Float4 operator+(Float4 a, Float4 b) { return a.with(b, std::plus()); }
    friend Float4 operator-(Float4 a, Float4 b) { return a.with(b, std::minus()); }
    friend Float4 operator*(Float4 a, Float4 b) { return a.with(b, std::multiplies()); }
    friend Float4 min(Float4 a, Float4 b)
    {
        return a.with(b, [](float x, float y) { return x < y ? x : y; });
    }
    friend Float4 max(Float4 a, Float4 b)
    {
        return a.with(b, [](float x, float y) { return x > y ? x : y; });
    }
    friend unsigned atMost(Float4 a, Float4 b)
    {
        unsigned bits = 0;
        for (unsigned i = 0; i < 4; ++i)
            bits |= a.lanes[i] <= b.lanes[i] ? 1U << i : 0U;
        return bits;
    }
};
#endif

} // namespace garrison
