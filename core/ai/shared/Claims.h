#pragma once

#include "core/ai/Frame.h"
#include "core/ai/shared/BodyGrid.h"

namespace garrison {

/// Where the characters stand, and the spots that enemies' moves have claimed.
class Claims {
public:
    /// Call after anyone has appeared or moved.
    void forget() { m_isBuilt = false; }
    /// Call after an enemy has taken a move.
    void note(BodyId enemy) { m_late.push_back(enemy); }

    /// Whether another enemy's spot leaves this one no room there.
    bool isTaken(const Frame& frame, const Body& enemy, Vec3 spot);
    /// From the point to the enemy's nearest friend, or to a friend's spot. It is at most its ai_range.
    float friendDistance(const Frame& frame, const Body& enemy, Vec3 point);

private:
    void build(const Frame& frame);
    template <typename Visit>
    void forEachOther(const Frame& frame, const Body& enemy, Vec3 point, float radius, Visit visit);

    BodyGrid m_grid; ///< An enemy with a move is in it twice.
    Array<BodyId> m_late; ///< Those who have taken a move since it was built.
    float m_widest = 0;
    bool m_isBuilt = false;
};

} // namespace garrison
