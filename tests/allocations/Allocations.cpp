#include "tests/allocations/Allocations.h"

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

// Every allocation of this program is counted, with its size kept in front of it.
static std::atomic<std::int64_t> heapBytes;
static std::atomic<std::int64_t> allocations;
constexpr std::size_t kHeader = alignof(std::max_align_t);

[[gnu::noinline]] void* operator new(std::size_t size)
{
    auto* block = static_cast<std::byte*>(std::malloc(size + kHeader));
    if (!block)
        throw std::bad_alloc();
    new (block) std::size_t(size);
    heapBytes += static_cast<std::int64_t>(size);
    ++allocations;
    return block + kHeader;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept
{
    if (!memory)
        return;
    void* block = static_cast<std::byte*>(memory) - kHeader;
    heapBytes -= static_cast<std::int64_t>(*static_cast<std::size_t*>(block));
    std::free(block);
}

void operator delete(void* memory, std::size_t) noexcept
{
    operator delete(memory);
}

namespace garrison::test {

std::int64_t allocationsSoFar()
{
    return allocations;
}

std::int64_t heapBytesInUse()
{
    return heapBytes;
}

} // namespace garrison::test
