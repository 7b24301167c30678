#pragma once

// A program that links test-allocations has every `new` counted, those of its shared libraries too.

#include <cstdint>

namespace garrison::test {

std::int64_t allocationsSoFar();
std::int64_t heapBytesInUse();

} // namespace garrison::test
