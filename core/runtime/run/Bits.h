#pragma once

// Numbers in as few bits as they need: an Elias gamma code, lowest bit first.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace garrison {

class BitWriter {
public:
    /// Appends to `bytes`, which are whole only after finish().
    explicit BitWriter(std::string& bytes)
        : m_bytes(bytes)
    {
    }

    /// At most 32.
    void bits(std::uint64_t value, int count)
    {
        m_held |= value << m_count;
        for (m_count += count; m_count >= 8; m_count -= 8, m_held >>= 8U)
            m_bytes.push_back(static_cast<char>(m_held));
    }
    void flag(bool value) { bits(value ? 1 : 0, 1); }
    /// Below 2 to the 62nd. 0 takes one bit, and 1 and 2 take three.
    void count(std::uint64_t value)
    {
        const int width = 63 - std::countl_zero(++value);
        value ^= std::uint64_t{1} << width;
        if (width < 16)
            return bits((value << 1U | 1U) << width, 2 * width + 1);
        word(std::uint64_t{1} << width, width + 1);
        word(value, width);
    }
    void number(std::int64_t value)
    {
        count(value < 0 ? static_cast<std::uint64_t>(-value) * 2 - 1 : static_cast<std::uint64_t>(value) * 2);
    }
    void word(std::uint64_t value, int count = 64)
    {
        bits(value & 0xffffffffU, std::min(count, 32));
        bits(value >> 32U, std::max(count - 32, 0));
    }
    void text(std::string_view text)
    {
        count(text.size());
        finish();
        m_bytes.append(text);
    }
    void finish() { bits(0, (8 - m_count) % 8); }

private:
    std::string& m_bytes;
    std::uint64_t m_held = 0;
    int m_count = 0;
};

/// Past the end it reads zeros, and is no longer sound.
class BitReader {
public:
    explicit BitReader(std::string_view bytes)
        : m_rest(bytes)
    {
    }

    std::uint64_t bits(int count)
    {
        for (; m_count < count; m_count += 8) {
            m_isSound = m_isSound && !m_rest.empty();
            m_held |= m_isSound ? std::uint64_t{static_cast<std::uint8_t>(m_rest.front())} << m_count : 0;
            m_rest.remove_prefix(m_isSound ? 1 : 0);
        }
        const std::uint64_t value = m_held & ((std::uint64_t{1} << count) - 1);
        m_held >>= count;
        m_count -= count;
        return value;
    }
    bool flag() { return bits(1) != 0; }
    std::uint64_t count()
    {
        int width = 0;
        while (m_isSound && !flag())
            m_isSound = m_isSound && ++width < 62;
        return m_isSound ? (std::uint64_t{1} << width | word(width)) - 1 : 0;
    }
    /// One that is larger is 0, and unsound.
    int countUpTo(int most)
    {
        const std::uint64_t value = count();
        m_isSound = m_isSound && most >= 0 && value <= static_cast<std::uint64_t>(most);
        return m_isSound ? static_cast<int>(value) : 0;
    }
    std::int64_t number()
    {
        const std::uint64_t folded = count();
        return folded % 2 != 0 ? -static_cast<std::int64_t>(folded / 2) - 1 : static_cast<std::int64_t>(folded / 2);
    }
    std::uint64_t word(int count = 64)
    {
        const std::uint64_t low = bits(std::min(count, 32));
        return low | bits(std::max(count - 32, 0)) << 32U;
    }
    std::string_view text()
    {
        const std::uint64_t size = count();
        bits(m_count);
        m_isSound = m_isSound && size <= m_rest.size();
        const std::string_view text = m_rest.substr(0, m_isSound ? static_cast<std::size_t>(size) : 0);
        m_rest.remove_prefix(text.size());
        return text;
    }

    void reject() { m_isSound = false; }
    bool isSound() const { return m_isSound; }

private:
    std::string_view m_rest;
    std::uint64_t m_held = 0;
    int m_count = 0;
    bool m_isSound = true;
};

} // namespace garrison
