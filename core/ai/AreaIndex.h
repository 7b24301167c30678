#pragma once

#include "core/base/Math.h"
#include "core/layout/Entity.h"

#include <cstdint>
#include <span>
#include <unordered_map>

namespace garrison {

/// Fixed areas on the ground plane, found by a point, so that what is far from every player costs nothing.
class AreaIndex {
public:
    /// An infinite radius is found from everywhere.
    void add(EntityId id, Vec2 centre, float radius);
    /// Appends the areas that may contain the point, and some that do not.
    void find(Vec2 point, Array<EntityId>& found) const;

private:
    std::unordered_map<std::uint64_t, Array<EntityId>> m_squares;
    Array<EntityId> m_everywhere;
    unsigned m_scalesInUse = 0;
};

} // namespace garrison
