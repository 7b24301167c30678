#pragma once

#include "core/base/Math.h"

#include <array>
#include <cstdint>

namespace garrison {

/// A triangle as the bake of a tile sees it. It has no padding, so its bytes can be hashed.
struct Facet {
    std::array<Vec3, 3> corners;
    std::uint32_t isWalkable;
};

} // namespace garrison
