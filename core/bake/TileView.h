#pragma once

#include "core/base/Math.h"

#include <DetourNavMesh.h>

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace garrison {

/// The arrays of one of Detour's tiles, where they lie in its bytes.
struct TileView {
    using Triangle = std::array<unsigned char, 4>;

    glm::ivec2 place{0}; ///< In the grid of tiles.
    std::span<const Vec3> vertices;
    std::span<const dtPoly> polygons;
    std::span<const dtPolyDetail> details; ///< By polygon.
    std::span<const Vec3> detailVertices;
    std::span<const Triangle> triangles;
    std::span<const dtBVNode> nodes;
};

/// Nothing if the tile's counts or indices do not fit its bytes. Detour trusts them, and tiles also come from files.
std::optional<TileView> viewTile(const std::vector<std::byte>& tile);

} // namespace garrison
