#pragma once

#include "core/geometry/Mesh.h"

#include <functional>
#include <optional>
#include <span>

namespace garrison {

/// The range of heights of one sheet of ground.
struct OpenGround {
    float lowest = kInfinity;
    float highest = -kInfinity;
};

/// Nothing unless the walkable triangles cover a square exactly once, and no other triangle rises above the lowest of
/// them there. Such ground has no doors or gaps for small voxels to find.
std::optional<OpenGround> findOpenGround(const Mesh& mesh, std::span<const int> triangles, Vec2 centre, float width,
                                         const std::function<bool(int)>& isWalkable);

} // namespace garrison
