#include "core/base/Hash.h"

#include "core/base/Random.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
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

std::uint64_t quickHash(std::span<const std::byte> bytes, std::uint64_t seed)
{
    // The lanes do not wait for each other, and each step is a bijection, so a change to one word always shows.
    using Block = std::array<std::uint64_t, 8>;
    Block lanes{seed, 1, 2, 3, 4, 5, 6, bytes.size()};
    for (; bytes.size() >= sizeof(Block); bytes = bytes.subspan(sizeof(Block))) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            std::uint64_t word = 0;
            std::memcpy(&word, &bytes[i * sizeof word], sizeof word);
            lanes[i] = std::rotl((lanes[i] ^ word) * 0x9e3779b97f4a7c15, 29);
        }
    }
    const Block ended = lanes;
    return Hash().addValue(ended).add(bytes).value();
}

std::string Hash::hex() const
{
    return fmt::format("{:016x}", m_value);
}

} // namespace garrison
