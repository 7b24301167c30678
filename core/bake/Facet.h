#pragma once

#include "core/geometry/Mesh.h"

#include <array>
#include <cstdint>

namespace garrison {

/// A triangle as the bake of a tile sees it. It has no padding, so its bytes can be hashed.
struct Facet {
    std::array<Vec3, 3> corners;
    std::uint32_t isWalkable;
};

inline std::array<Vec3, 3> cornersOf(const Mesh& mesh, int triangle)
{
    return {mesh.corner(triangle, 0), mesh.corner(triangle, 1), mesh.corner(triangle, 2)};
}

inline Bounds boundsOf(const std::array<Vec3, 3>& corners)
{
    return {glm::min(corners[0], glm::min(corners[1], corners[2])),
            glm::max(corners[0], glm::max(corners[1], corners[2]))};
}

} // namespace garrison
