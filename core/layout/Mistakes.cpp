#include "core/layout/Mistakes.h"

#include <algorithm>

namespace garrison {

void Mistakes::add(const Error& error, std::string_view place)
{
    if (isEmpty())
        m_error.code = error.code;
    for (std::size_t start = 0; start <= error.message.size() && !isFull();) {
        const std::size_t end = std::min(error.message.find('\n', start), error.message.size());
        if (++m_lines > 1)
            m_error.message += '\n';
        if (isFull())
            m_error.message += "…and more";
        else
            m_error.message +=
                fmt::format("{}{}{}", place, place.empty() ? "" : ": ", error.message.substr(start, end - start));
        start = end + 1;
    }
}

tl::unexpected<Error> failEachIn(std::string_view place, const Error& error)
{
    Mistakes mistakes;
    mistakes.add(error, place);
    return mistakes.failure();
}

} // namespace garrison
