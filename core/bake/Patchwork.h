#pragma once

#include "core/bake/JoinedTiles.h"
#include "core/bake/TileView.h"

namespace garrison {

/// Any number of baked tiles, with the links that Detour would give them if it could hold them all at once.
class Patchwork {
public:
    /// Fails if the tiles are damaged. `baked` must outlive it.
    static Result<Patchwork> create(const BakedNavMesh& baked, const ParallelFor& parallelFor = {});

    /// Of the polygons whose flags are set in the tiles' bytes now, in order.
    Result<std::shared_ptr<const NavMesh>> mesh() const;

private:
    /// The navmesh's number for each polygon, by tile, or kNone.
    using Numbers = Array<Array<int>>;

    Result<> link(const BakedNavMesh& baked, const ParallelFor& parallelFor);
    Numbers readPolygons(NavMeshData& data) const;
    void readJoins(NavMeshData& data, const Numbers& numbers) const;
    void readLookupOrder(NavMeshData& data, Numbers waiting) const;

    AgentSize m_agent;
    Array<TileView> m_tiles;
    Array<Array<TileLink>> m_links; ///< By tile.
};

} // namespace garrison
