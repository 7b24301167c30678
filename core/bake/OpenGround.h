#pragma once

#include "core/bake/Facet.h"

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
std::optional<OpenGround> findOpenGround(std::span<const Facet> facets, Vec2 centre, float width);

} // namespace garrison
