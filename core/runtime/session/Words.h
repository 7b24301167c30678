#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <unordered_map>

namespace garrison {

/// Numbers texts, and keeps each in one place for good. 0 is the empty one.
class Words {
public:
    Words() { of({}); }

    std::uint32_t of(std::string_view text)
    {
        if (const auto found = m_numbers.find(text); found != m_numbers.end())
            return found->second;
        const auto word = static_cast<std::uint32_t>(m_texts.size());
        m_numbers.emplace(m_texts.emplace_back(text), word);
        return word;
    }
    const std::string& textOf(std::uint32_t word) const { return m_texts[word < m_texts.size() ? word : 0]; }
    const std::string& keep(std::string_view text) { return textOf(of(text)); }

private:
    std::deque<std::string> m_texts;
    std::unordered_map<std::string_view, std::uint32_t> m_numbers;
};

} // namespace garrison
