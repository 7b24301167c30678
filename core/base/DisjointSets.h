#pragma once

#include "core/base/Array.h"

#include <numeric>

namespace garrison {

/// The numbers below a count, in sets that can be joined.
class DisjointSets {
public:
    explicit DisjointSets(int count)
        : m_parents(static_cast<std::size_t>(count))
    {
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    /// The member that stands for its set.
    int rootOf(int member)
    {
        while (m_parents[member] != member)
            member = m_parents[member] = m_parents[m_parents[member]];
        return member;
    }
    /// The root of `into` stands for both.
    void join(int member, int into) { m_parents[rootOf(member)] = rootOf(into); }

private:
    Array<int> m_parents;
};

} // namespace garrison
