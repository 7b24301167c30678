#pragma once

#include "core/bake/Bake.h"

class dtNavMesh;

namespace garrison {

/// Baked tiles as Detour has joined them, and the navmesh that is read from that.
class JoinedTiles {
public:
    /// Fails if the tiles are damaged or too many.
    static Result<JoinedTiles> create(const BakedNavMesh& baked);

    const std::shared_ptr<const NavMesh>& mesh() const { return m_mesh; }
    /// Null if there are no tiles.
    const dtNavMesh* detour() const { return m_detour.get(); }
    /// Detour's name for a polygon.
    unsigned referenceOf(int polygon) const { return m_references[polygon]; }
    /// Which of the baked tiles holds the polygon, and its index there.
    std::pair<int, int> placeOf(int polygon) const;

private:
    Result<> addTiles(const BakedNavMesh& baked);
    void readPolygons(NavMeshData& data);
    void readJoins(NavMeshData& data) const;
    void readLookupOrder(NavMeshData& data) const;

    std::shared_ptr<dtNavMesh> m_detour;
    std::shared_ptr<const NavMesh> m_mesh;
    Array<unsigned> m_references; ///< By polygon.
    Array<Array<int>> m_polygonsByTile; ///< kNone for those that the bake removed.
};

} // namespace garrison
