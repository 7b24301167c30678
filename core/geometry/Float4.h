#pragma once

// Four floats worked on at once. Float4 uses the processor's vectors if it has them, and every operation gives the
// same numbers as that of PlainFloat4, which defines them.

#include <array>
#include <bit>
#include <functional>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define GARRISON_SSE2
#elif defined(__aarch64__) // The vectors of 32-bit ARM round tiny numbers to zero.
#include <arm_neon.h>
#define GARRISON_NEON
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace garrison {

using FourFloats = std::array<float, 4>;

struct PlainFloat4 {
    FourFloats lanes;

    static PlainFloat4 all(float value) { return {{value, value, value, value}}; }
    static PlainFloat4 load(const FourFloats& values) { return {values}; }
    FourFloats values() const { return lanes; }

    template <typename Operation>
    PlainFloat4 with(PlainFloat4 other, Operation operation) const
    {
        for (unsigned i = 0; i < 4; ++i)
            other.lanes[i] = operation(lanes[i], other.lanes[i]);
        return other;
    }

    friend PlainFloat4 operator+(PlainFloat4 a, PlainFloat4 b) { return a.with(b, std::plus()); }
    friend PlainFloat4 operator-(PlainFloat4 a, PlainFloat4 b) { return a.with(b, std::minus()); }
    friend PlainFloat4 operator*(PlainFloat4 a, PlainFloat4 b) { return a.with(b, std::multiplies()); }
    friend PlainFloat4 operator/(PlainFloat4 a, PlainFloat4 b) { return a.with(b, std::divides()); }
    /// Both give `b` if the two are equal, as 0 and -0 are, or if either is not a number.
    friend PlainFloat4 min(PlainFloat4 a, PlainFloat4 b)
    {
        return a.with(b, [](float x, float y) { return x < y ? x : y; });
    }
    friend PlainFloat4 max(PlainFloat4 a, PlainFloat4 b)
    {
        return a.with(b, [](float x, float y) { return x > y ? x : y; });
    }
    /// A bit for each lane, the first lowest.
    friend unsigned atMost(PlainFloat4 a, PlainFloat4 b)
    {
        unsigned bits = 0;
        for (unsigned i = 0; i < 4; ++i)
            bits |= a.lanes[i] <= b.lanes[i] ? 1U << i : 0U;
        return bits;
    }
};

#if defined(GARRISON_SSE2)
struct Float4 {
    __m128 lanes;

    static Float4 all(float value) { return {_mm_set1_ps(value)}; }
    static Float4 load(const FourFloats& values) { return {_mm_loadu_ps(values.data())}; }
    FourFloats values() const { return std::bit_cast<FourFloats>(lanes); }

    friend Float4 operator+(Float4 a, Float4 b) { return {_mm_add_ps(a.lanes, b.lanes)}; }
    friend Float4 operator-(Float4 a, Float4 b) { return {_mm_sub_ps(a.lanes, b.lanes)}; }
    friend Float4 operator*(Float4 a, Float4 b) { return {_mm_mul_ps(a.lanes, b.lanes)}; }
    friend Float4 operator/(Float4 a, Float4 b) { return {_mm_div_ps(a.lanes, b.lanes)}; }
    friend Float4 min(Float4 a, Float4 b) { return {_mm_min_ps(a.lanes, b.lanes)}; }
    friend Float4 max(Float4 a, Float4 b) { return {_mm_max_ps(a.lanes, b.lanes)}; }
    friend unsigned atMost(Float4 a, Float4 b)
    {
        return static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(a.lanes, b.lanes)));
    }
};
#elif defined(GARRISON_NEON)
struct Float4 {
    float32x4_t lanes;

    static Float4 all(float value) { return {vdupq_n_f32(value)}; }
    static Float4 load(const FourFloats& values) { return {vld1q_f32(values.data())}; }
    FourFloats values() const { return std::bit_cast<FourFloats>(lanes); }

    friend Float4 operator+(Float4 a, Float4 b) { return {vaddq_f32(a.lanes, b.lanes)}; }
    friend Float4 operator-(Float4 a, Float4 b) { return {vsubq_f32(a.lanes, b.lanes)}; }
    friend Float4 operator*(Float4 a, Float4 b) { return {vmulq_f32(a.lanes, b.lanes)}; }
    friend Float4 operator/(Float4 a, Float4 b) { return {vdivq_f32(a.lanes, b.lanes)}; }
    // NEON's own minimum and maximum order the zeros, and treat what is not a number otherwise.
    friend Float4 min(Float4 a, Float4 b) { return {vbslq_f32(vcltq_f32(a.lanes, b.lanes), a.lanes, b.lanes)}; }
    friend Float4 max(Float4 a, Float4 b) { return {vbslq_f32(vcgtq_f32(a.lanes, b.lanes), a.lanes, b.lanes)}; }
    friend unsigned atMost(Float4 a, Float4 b)
    {
        return vaddvq_u32(vandq_u32(vcleq_f32(a.lanes, b.lanes), uint32x4_t{1, 2, 4, 8}));
    }
};
#elif defined(__wasm_simd128__)
struct Float4 {
    v128_t lanes;

    static Float4 all(float value) { return {wasm_f32x4_splat(value)}; }
    static Float4 load(const FourFloats& values) { return {wasm_v128_load(values.data())}; }
    FourFloats values() const { return std::bit_cast<FourFloats>(lanes); }

    friend Float4 operator+(Float4 a, Float4 b) { return {wasm_f32x4_add(a.lanes, b.lanes)}; }
    friend Float4 operator-(Float4 a, Float4 b) { return {wasm_f32x4_sub(a.lanes, b.lanes)}; }
    friend Float4 operator*(Float4 a, Float4 b) { return {wasm_f32x4_mul(a.lanes, b.lanes)}; }
    friend Float4 operator/(Float4 a, Float4 b) { return {wasm_f32x4_div(a.lanes, b.lanes)}; }
    // These two fall back on their first operand.
    friend Float4 min(Float4 a, Float4 b) { return {wasm_f32x4_pmin(b.lanes, a.lanes)}; }
    friend Float4 max(Float4 a, Float4 b) { return {wasm_f32x4_pmax(b.lanes, a.lanes)}; }
    friend unsigned atMost(Float4 a, Float4 b) { return wasm_i32x4_bitmask(wasm_f32x4_le(a.lanes, b.lanes)); }
};
#else
using Float4 = PlainFloat4;
#endif

} // namespace garrison
