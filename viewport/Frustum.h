#pragma once

#include "viewport/Camera.h"

#include <array>

namespace garrison {

/// What a camera can see, worked out once for many questions. It errs only towards seeing.
class Frustum {
public:
    /// The view counts as this many pixels wider on each side, for what has a size on screen: badges and wide lines.
    static constexpr float kMargin = 16;

    explicit Frustum(const Camera& camera);

    bool sees(const Bounds& bounds) const;
    bool sees(Vec3 centre, float radius) const;
    float metresPerPixel(Vec3 point) const;
    Vec3 eye() const { return m_eye; }
    Vec3 forward() const { return m_forward; }

private:
    struct Side {
        Vec3 inwards{0}; ///< Zero for a side that keeps nothing out.
        float fromEye = 0; ///< The metres by which the eye is inside it.
    };

    Camera m_camera;
    Vec3 m_eye;
    Vec3 m_forward;
    std::array<Side, 5> m_sides;
};

} // namespace garrison
