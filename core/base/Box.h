#pragma once

#include "core/base/Math.h"

#include <array>
#include <optional>

namespace garrison {

/// An upright box that stands on the centre of its bottom face and may be turned.
struct Box {
    Vec3 base{0};
    Vec3 size{1};
    Vec2 facing{0, 1};

    Vec3 toLocal(Vec3 point) const { return turned(point - base, {-facing.x, facing.y}); }
    bool contains(Vec3 point) const;
    /// The corners on the ground plane, in order round the box, with each side moved out by `margin`.
    std::array<Vec2, 4> footprint(float margin = 0) const;
    Bounds bounds() const;
    /// How far along the segment, from 0 to 1, it first touches the box.
    std::optional<float> entry(Vec3 from, Vec3 to) const;

    bool operator==(const Box&) const = default;
};

} // namespace garrison
