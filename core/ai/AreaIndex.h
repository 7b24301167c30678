#pragma once

#include "core/base/Array.h"
#include "core/base/Math.h"

#include <cstdint>
#include <span>
#include <unordered_map>

namespace garrison {

/// Fixed areas on the ground plane, found by a point, so that what is far from every player costs nothing.
class AreaIndex {
public:
    /// An infinite radius is found from everywhere.
    void add(int id, Vec2 centre, float radius);
    /// Appends the areas that may contain the point, and some that do not.
    void find(Vec2 point, Array<int>& found) const;

private:
    std::unordered_map<std::uint64_t, Array<int>> m_squares;
    Array<int> m_everywhere;
    unsigned m_scalesInUse = 0;
};

} // namespace garrison
