#pragma once

#include "core/bake/Bake.h"

class dtNavMesh;

namespace garrison {

/// Detour numbers a tile and a polygon of it in 22 bits together.
inline constexpr int kDetourReferences = 1 << 22;

/// An edge of a polygon that leads to another. Polygons are counted within their tiles, and edges as Detour does.
struct TileLink {
    int polygon;
    int edge;
    int toTile;
    int toPolygon;
    bool isBetweenTiles;
};

/// Sound tiles as Detour has joined them, no more than it can number.
class JoinedTiles {
public:
    static Result<JoinedTiles> create(const BakedNavMesh& baked);
    /// `tiles` are indices, in rising order.
    static Result<JoinedTiles> ofSome(const BakedNavMesh& baked, const Array<int>& tiles);

    /// It has the tiles in the order in which they were given.
    const dtNavMesh* detour() const { return m_detour.get(); }
    /// By polygon, and then in Detour's order. They depend only on the tile and the four beside it.
    Array<TileLink> linksOf(int tile) const;

private:
    std::shared_ptr<dtNavMesh> m_detour;
    Array<int> m_tiles;
};

} // namespace garrison
