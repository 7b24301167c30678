#pragma once

#include "core/base/Math.h"

#include <cmath>

namespace garrison {

/// Quarter turns about the vertical through the world's origin, perhaps with a mirror. It loses no digits.
struct Turn {
    Position right{1, 0, 0}; ///< Where +X goes.
    Position forward{0, 0, 1}; ///< Where +Z goes.

    /// Adding zero leaves no -0 to be written to a file.
    Position point(Position was) const { return right * was.x + Position(0, was.y, 0) + forward * was.z + 0.0; }
    double yaw(double was) const { return std::remainder(degrees() + (isMirror() ? -was : was), 360) + 0.0; }
    double degrees() const { return forward.z < 0 ? 180 : 90 * forward.x; }
    bool isMirror() const { return glm::cross(forward, right).y < 0; }

    bool operator==(const Turn&) const = default;
};

} // namespace garrison
