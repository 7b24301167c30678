#pragma once

#include <cstddef>

namespace garrison {

/// Asks the processor to fetch a value that will be read soon. It changes no result.
template <typename T>
void prefetch([[maybe_unused]] const T& value)
{
#ifdef __GNUC__
    constexpr std::size_t kCacheLine = 64;
    for (std::size_t offset = 0; offset < sizeof(T); offset += kCacheLine)
        __builtin_prefetch(reinterpret_cast<const char*>(&value) + offset);
#endif
}

} // namespace garrison
