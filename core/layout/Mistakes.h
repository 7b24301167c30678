#pragma once

#include "core/base/Result.h"

namespace garrison {

/// Gathers what is wrong with a file, so that one reading tells all. Its error has a line for each mistake.
class Mistakes {
public:
    /// Puts `place`, unless it is empty, in front of each of the error's lines.
    void add(const Error& error, std::string_view place = {});
    bool isEmpty() const { return m_lines == 0; }
    /// Whether it lists no more, so that reading on is no use.
    bool isFull() const { return m_lines > kMostListed; }
    tl::unexpected<Error> failure() const { return fail(m_error); }

private:
    static constexpr int kMostListed = 30;

    Error m_error;
    int m_lines = 0;
};

/// As failIn(), for an error that may have several lines.
tl::unexpected<Error> failEachIn(std::string_view place, const Error& error);

} // namespace garrison
