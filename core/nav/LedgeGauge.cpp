#include "core/nav/LedgeGauge.h"

#include <algorithm>

namespace garrison {

namespace {

/// Replaces `kept` with the part of a convex outline whose coordinate on the axis, times the sign, is at most `most`.
void keepUpTo(const Array<Vec3>& outline, int axis, float sign, float most, Array<Vec3>& kept)
{
    kept.clear();
    for (int i = 0; i < outline.count(); ++i) {
        const Vec3 next = outline[(i + 1) % outline.count()];
        const float here = outline[i][axis] * sign - most;
        const float there = next[axis] * sign - most;
        if (here <= 0)
            kept.push_back(outline[i]);
        if (here * there < 0)
            kept.push_back(glm::mix(outline[i], next, here / (here - there)));
    }
}

} // namespace

LedgeGauge::LedgeGauge(const Level& level, const BakeSettings& settings, AgentSize agent)
    : m_level(level)
    , m_agent(agent)
    , m_margin(agent.radius + std::max(0.5f, 4 * settings.cellSize))
    , m_leastLedge(std::max(0.15f, settings.maxClimb - 2 * settings.cellHeight))
    , m_knee(std::min(std::max(0.3f, settings.maxClimb + 0.02f), agent.height / 2))
    , m_leastUpward(static_cast<float>(cosDegrees(settings.maxSlope)))
{
}

std::optional<LedgeGauge::Floor> LedgeGauge::floorUnder(Vec3 point, float depth) const
{
    const Ray ray{raised(point, m_knee), raised(point, -depth)};
    const RayHit hit = m_level.rays.firstHit(ray);
    if (!hit)
        return {};
    const Vec3 normal = m_level.mesh.areaNormal(hit.triangle);
    return Floor{ray.at(hit.fraction).y, std::abs(normal.y) >= m_leastUpward * glm::length(normal)};
}

std::optional<Vec3> LedgeGauge::findLip(Vec3 ground, Vec2 direction, float reach) const
{
    constexpr float kFirstStride = 0.12f; // metres
    constexpr float kPrecision = 0.004f; // metres
    constexpr float kMostAboveFloor = 0.6f; // metres
    const std::optional<Floor> start = floorUnder(ground, kMostAboveFloor);
    if (!start)
        return {};
    Vec3 foot = atHeight(flat(ground), start->height);
    const Vec3 ahead = atHeight(direction, 0);
    const Vec3 chest = raised(foot, m_agent.height * 0.7f);
    reach *= m_level.rays.firstHit({chest, chest + ahead * reach}).fraction;

    // Once a stride has found no floor, ever shorter ones close in on the lip.
    float stride = kFirstStride;
    while (stride > kPrecision) {
        if (stride == kFirstStride && reach < stride)
            return {};
        const Vec3 next = foot + ahead * stride;
        const std::optional<Floor> floor = floorUnder(next, m_leastLedge);
        const bool holds = floor && floor->isWalkable;
        if (holds) {
            foot = atHeight(flat(next), floor->height);
            reach -= stride;
        }
        if (!holds || stride < kFirstStride)
            stride /= 2;
    }
    return foot;
}

bool LedgeGauge::hasRoomFor(const Leap& leap)
{
    const Vec2 direction = directionOr(flat(leap.to.position - leap.from.position), {0, 1});
    // The navmesh floats above the floor, and its agent's height is rounded up.
    const float height = std::max(m_agent.height - 0.2f, m_agent.height * 0.75f);
    if (leap.kind != Leap::Kind::Jump) {
        // The shaft over the lower end, which a trace that is all but upright would not fill.
        const bool isDrop = leap.kind == Leap::Kind::Drop;
        const Vec3 foot = (isDrop ? leap.to : leap.from).position;
        const float depth = (isDrop ? leap.takeOff : leap.touchDown).y - foot.y;
        const Vec3 half = atHeight(direction * (m_agent.radius / 2), 0);
        if (!isFree(foot - half, foot + half, direction, depth + height))
            return false;
    }
    const Leap::Trace trace = leap.trace();
    for (std::size_t i = 1; i < trace.size(); ++i) {
        if (!isFree(trace[i - 1], trace[i], direction, height))
            return false;
    }
    return true;
}

/// Rays would slip between the bars of a railing, so each triangle is clipped to the room itself.
bool LedgeGauge::isFree(Vec3 from, Vec3 to, Vec2 direction, float height)
{
    constexpr float kShortest = 0.001f; // metres
    const float length = glm::dot(flat(to - from), direction);
    if (length < kShortest)
        return true;
    const float slope = (to.y - from.y) / length;
    const float halfWidth = m_agent.radius * 0.75f;
    const Bounds around{glm::min(from, to) - Vec3(halfWidth, -m_knee, halfWidth),
                        glm::max(from, to) + Vec3(halfWidth, height, halfWidth)};
    m_level.rays.findTriangles(around, m_triangles);
    // Across, above the feet, and along. In those terms the room is a box.
    const Bounds room{{-halfWidth, m_knee, -kShortest}, {halfWidth, height, length + kShortest}};
    return std::ranges::none_of(m_triangles, [&](int triangle) {
        // Which of those that are only near were found depends on the rest of the level, and must not show.
        Bounds box;
        for (int i = 0; i < 3; ++i)
            box.add(m_level.mesh.corner(triangle, i));
        if (glm::any(glm::lessThan(box.max, around.min)) || glm::any(glm::greaterThan(box.min, around.max)))
            return false;
        m_outline.clear();
        for (int i = 0; i < 3; ++i) {
            const Vec3 corner = m_level.mesh.corner(triangle, i) - from;
            const float along = glm::dot(flat(corner), direction);
            m_outline.emplace_back(cross(flat(corner), direction), corner.y - along * slope, along);
        }
        for (int axis = 0; axis < 3; ++axis) {
            keepUpTo(m_outline, axis, 1, room.max[axis], m_clipped);
            keepUpTo(m_clipped, axis, -1, -room.min[axis], m_outline);
        }
        return !m_outline.empty();
    });
}

} // namespace garrison
