#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace garrison {

/// A quick 64-bit hash for telling contents apart. Entity ids derived from names rest on it, so it must never change.
class Hash {
public:
    Hash& add(std::span<const std::byte> bytes);
    Hash& add(std::string_view text) { return add(std::as_bytes(std::span(text))); }

    /// For values without padding or pointers.
    template <typename T>
    Hash& addValue(const T& value)
    {
        return add(std::as_bytes(std::span(&value, 1)));
    }

    std::uint64_t value() const { return m_value; }
    /// Sixteen hexadecimal digits.
    std::string hex() const;

private:
    std::uint64_t m_value = 0x6761727269736f6e;
};

/// Several times quicker than Hash on long runs of bytes. It may change between releases.
std::uint64_t quickHash(std::span<const std::byte> bytes, std::uint64_t seed = 0);

} // namespace garrison
