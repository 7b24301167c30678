#pragma once

#include "core/nav/BakeSettings.h"
#include "core/nav/Leap.h"

namespace garrison {

/// Measures ledges on the level's triangles. The navmesh cannot: it ends a radius and some voxels short of every edge,
/// and floats up to a voxel above the floor.
class LedgeGauge {
public:
    struct Floor {
        float height;
        bool isWalkable; ///< It is no steeper than the bake allows.
    };

    LedgeGauge(const Level& level, const BakeSettings& settings, AgentSize agent);

    /// The farthest that the navmesh's edge lies from a wall or a ledge, in metres.
    float margin() const { return m_margin; }
    /// A step down of less than this, in metres, never parts the navmesh.
    float leastLedge() const { return m_leastLedge; }

    /// The first surface on the way down from a knee above the point to `depth` below it.
    std::optional<Floor> floorUnder(Vec3 point, float depth) const;
    /// Where the floor ends for one who walks from the navmesh in that direction. Empty if it goes on for `reach`, or
    /// up to a wall.
    std::optional<Vec3> findLip(Vec3 ground, Vec2 direction, float reach) const;
    /// Whether the body, from its knees up, touches no triangle on the way.
    bool hasRoomFor(const Leap& leap);

private:
    /// The room that a body takes as its feet go from one point to the other, along `direction`.
    bool isFree(Vec3 from, Vec3 to, Vec2 direction, float height);

    const Level& m_level;
    AgentSize m_agent;
    float m_margin;
    float m_leastLedge;
    float m_knee;
    float m_leastUpward; ///< The cosine of the steepest slope.
    Array<int> m_triangles;
    Array<Vec3> m_outline;
    Array<Vec3> m_clipped;
};

} // namespace garrison
