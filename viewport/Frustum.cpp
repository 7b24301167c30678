#include "viewport/Frustum.h"

#include <algorithm>

namespace garrison {

Frustum::Frustum(const Camera& camera)
    : m_camera(camera)
    , m_eye(camera.eye())
    , m_forward(camera.forward())
{
    if (!camera.culls)
        return;
    const Vec2 slope = (camera.pixels + 2 * kMargin) / camera.pixels.y * camera.halfViewSlope;
    const auto side = [&](Vec3 across, float spread) {
        return camera.isTopView ? Side{across, spread * camera.distance}
                                : Side{glm::normalize(across + m_forward * spread)};
    };
    const Vec3 right = camera.right();
    const Vec3 up = camera.up();
    m_sides = {side(right, slope.x), side(-right, slope.x), side(up, slope.y), side(-up, slope.y),
               camera.isTopView ? Side() : Side{m_forward}};
}

bool Frustum::sees(const Bounds& bounds) const
{
    const Vec3 low = bounds.min - m_eye;
    const Vec3 high = bounds.max - m_eye;
    return std::ranges::none_of(m_sides, [&](const Side& side) {
        const Vec3 deepest = glm::max(low * side.inwards, high * side.inwards);
        return deepest.x + deepest.y + deepest.z + side.fromEye < 0;
    });
}

bool Frustum::sees(Vec3 centre, float radius) const
{
    const Vec3 offset = centre - m_eye;
    return std::ranges::none_of(
        m_sides, [&](const Side& side) { return glm::dot(offset, side.inwards) + side.fromEye < -radius; });
}

float Frustum::metresPerPixel(Vec3 point) const
{
    const float depth = m_camera.isTopView ? m_camera.distance : std::max(0.05f, glm::dot(point - m_eye, m_forward));
    return depth * 2 * m_camera.halfViewSlope / m_camera.pixels.y;
}

} // namespace garrison
