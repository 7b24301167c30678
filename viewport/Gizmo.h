#pragma once

#include "core/base/DrawList.h"
#include "viewport/Camera.h"

namespace garrison {

/// Something in the view that can be dragged. It is a constant size on screen, except for a Range.
struct Handle {
    enum class Type {
        Arrow, ///< Slides along `direction`.
        Knob, ///< Sits at `origin`, and slides along `direction`.
        Point, ///< Goes wherever the pointer does.
        Dial, ///< Turns about the vertical.
        Range, ///< A level ring of `radius` metres.
    };

    Type type = Type::Point;
    Vec3 origin{0};
    Vec3 direction{0, 0, 1};
    float radius = 0;
    Colour colour;

    void draw(DrawList& list, const Camera& camera, bool isHot) const;
    /// In pixels.
    float distanceTo(Vec2 pixel, const Camera& camera) const;
    /// What the pointer stands for: metres along an Arrow or Knob, a Dial's yaw, or a Range's radius.
    std::optional<float> valueAt(Vec2 pixel, const Camera& camera) const;
    /// A point on it, where a press would grab it.
    Vec3 grip(const Camera& camera) const;
};

/// The index of the handle under a pixel, or kNone. Small handles win over the lines that they lie on.
int handleAt(std::span<const Handle> handles, Vec2 pixel, const Camera& camera);

} // namespace garrison
