#pragma once

#include "core/base/Result.h"

#include <cstdint>
#include <cstdlib>

namespace garrison::fuzz {

/// Each target defines it.
void tryInput(std::string_view bytes);

/// Stops the run, so that libFuzzer keeps the input.
inline void require(bool condition, std::string_view what)
{
    if (!condition) {
        fmt::print(stderr, "Not so: {}\n", what);
        std::abort();
    }
}

} // namespace garrison::fuzz

#define GARRISON_FUZZER                                                                                                \
    extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)                                  \
    {                                                                                                                  \
        garrison::fuzz::tryInput({reinterpret_cast<const char*>(data), size});                                         \
        return 0;                                                                                                      \
    }
