#include "core/base/Hash.h"

#include "core/base/Random.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace garrison {

Hash& Hash::add(std::span<const std::byte> bytes)
{
    m_value = mixBits(m_value + bytes.size());
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t)) {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes[at], std::min(sizeof word, bytes.size() - at));
        m_value = mixBits(m_value ^ word) + 1;
    }
    return *this;
}

std::string Hash::hex() const
{
    return fmt::format("{:016x}", m_value);
}

} // namespace garrison
