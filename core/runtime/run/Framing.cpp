#include "core/runtime/run/Framing.h"

namespace garrison {

constexpr unsigned kSortBits = 3;

void putRecord(std::string& stream, int sort, std::string_view body)
{
    std::uint64_t head = std::uint64_t{body.size()} << kSortBits | static_cast<unsigned>(sort);
    for (; head >= 0x80; head >>= 7U)
        stream.push_back(static_cast<char>(head | 0x80U));
    stream.push_back(static_cast<char>(head));
    stream.append(body);
}

Result<> Unframer::feed(std::string_view bytes, const std::function<Result<>(int, std::string_view)>& take)
{
    constexpr std::size_t kLongestHead = 5;
    if (!m_soundness)
        return m_soundness;
    std::string_view rest = m_pending.append(bytes);
    while (m_soundness) {
        std::uint64_t head = 0;
        std::size_t length = 0;
        bool isWhole = false;
        for (; !isWhole && length < std::min(rest.size(), kLongestHead); ++length) {
            const auto byte = static_cast<std::uint8_t>(rest[length]);
            head |= std::uint64_t{byte & 0x7fU} << (7 * length);
            isWhole = byte < 0x80;
        }
        if (head >> kSortBits > kLargestRecord || (!isWhole && length == kLongestHead))
            m_soundness = fail("has a record of over {} MiB", kLargestRecord >> 20U);
        const auto size = static_cast<std::size_t>(head >> kSortBits);
        if (!m_soundness || !isWhole || size > rest.size() - length)
            break;
        m_soundness = take(static_cast<int>(head % (1U << kSortBits)), rest.substr(length, size));
        rest.remove_prefix(length + size);
    }
    m_pending.erase(0, m_soundness ? m_pending.size() - rest.size() : std::string::npos);
    return m_soundness;
}

} // namespace garrison
