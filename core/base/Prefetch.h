#pragma once

#include <cstddef>

// g++ takes a function that only prefetches for one without effects, and drops calls to it that it has not inlined.
#ifdef __GNUC__
#define GARRISON_PREFETCHES [[gnu::always_inline]] inline
#else
#define GARRISON_PREFETCHES inline
#endif

namespace garrison {

/// Asks the processor to fetch values that will be read soon. It changes no result.
template <typename T, typename... Others>
GARRISON_PREFETCHES void prefetch([[maybe_unused]] const T& value, const Others&... others)
{
#ifdef __GNUC__
    constexpr std::size_t kCacheLine = 64;
    const char* first = reinterpret_cast<const char*>(&value);
    for (std::size_t offset = 0; offset + alignof(T) < sizeof(T); offset += kCacheLine)
        __builtin_prefetch(first + offset);
    __builtin_prefetch(first + sizeof(T) - 1);
#endif
    (prefetch(others), ...);
}

} // namespace garrison
