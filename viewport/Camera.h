#pragma once

#include "core/geometry/RayTree.h"

#include <glm/mat4x4.hpp>

#include <optional>
#include <span>

namespace garrison {

/// Where the viewport looks from, in level space. Pixels are logical ones, measured from the top left.
struct Camera {
    Vec3 target{0}; ///< The point that it orbits.
    float distance = 30;
    float yaw = 200; ///< As for entities: 0 looks along +Z.
    float pitch = -35; ///< Below zero looks down.
    bool isTopView = false; ///< Straight down and without perspective, with the yaw rounded to a quarter turn.
    float halfViewSlope = 0.4663f; ///< tan 25°, for a view 50° high
    Vec2 pixels{800, 600};
    Bounds scene; ///< What the depth range must hold.
    bool culls = true; ///< Without, all is drawn that is out of view too, and the picture must be the same.

    Vec3 forward() const;
    Vec3 right() const;
    Vec3 up() const;
    Vec3 eye() const;
    /// Where the line of sight to a point starts. In the top view, that is straight above it.
    Vec3 eyeFor(Vec3 point) const;
    glm::mat4 viewProjection() const;

    /// Empty if the point is behind the camera.
    std::optional<Vec2> project(Vec3 point) const;
    /// From the eye to beyond the scene.
    Ray rayThrough(Vec2 pixel) const;
    /// Where the pixel's ray meets a level plane, unless the plane is behind it or seen edge-on.
    std::optional<Vec3> pointAtHeight(Vec2 pixel, float y) const;
    /// For many points, ask a Frustum.
    float metresPerPixel(Vec3 point) const;

    /// Leaves the top view as it is: a turn shows nothing new from there, and loses the designer their bearings.
    void turnTo(float newYaw, float newPitch);
    void orbit(Vec2 drag);
    /// Turns about the eye.
    void look(Vec2 drag);
    /// Slides so that `grabbed` follows the drag.
    void pan(Vec2 drag, Vec3 grabbed);
    /// Multiplies the distance to `point`, which stays where it is on screen.
    void zoom(Vec3 point, float factor);
    void frame(const Bounds& bounds);
    /// Comes as near as it can with all the points in view, and does not turn.
    void frame(std::span<const Vec3> points);

    bool operator==(const Camera&) const = default;

private:
    float reach() const;
};

/// A camera's projection, worked out once for many points.
class Projector {
public:
    explicit Projector(const Camera& camera);

    std::optional<Vec2> operator()(Vec3 point) const;
    /// Empty also for a point more than `margin` pixels off screen.
    std::optional<Vec2> onScreen(Vec3 point, float margin = 0) const;

private:
    glm::mat4 m_matrix;
    Vec2 m_pixels;
};

} // namespace garrison
