#pragma once

#include "core/nav/Bake.h"
#include "core/nav/CellMap.h"

#include <memory>

class dtNavMesh;
class dtNavMeshQuery;

namespace garrison {

/// The bare ground for one agent size. Detour joins the tiles, finds polygons and gives heights; cell i of `map()` is
/// polygon i. It never changes, and any number of threads may share one.
class NavMesh {
public:
    /// Fails if the tiles are damaged or too many.
    static Result<std::shared_ptr<const NavMesh>> create(BakedNavMesh baked);
    static std::shared_ptr<const NavMesh> empty(AgentSize agent);

    NavMesh();
    NavMesh(const NavMesh&) = delete;
    NavMesh& operator=(const NavMesh&) = delete;
    ~NavMesh();

    const BakedNavMesh& baked() const { return m_baked; }
    AgentSize agent() const { return m_baked.agent; }
    const CellMap& map() const { return m_map; }
    int polygonCount() const { return m_map.cells.count(); }
    /// In square metres, seen from above.
    double area() const;

    float heightOn(int polygon, Vec2 point) const;
    /// Replaces `found` with the polygons whose bounds touch `bounds`.
    void findPolygons(const Bounds& bounds, Array<int>& found) const;
    /// Which of the baked tiles holds the polygon, and its index there.
    std::pair<int, int> placeOf(int polygon) const;

    const dtNavMesh* detour() const { return m_detour.get(); }

private:
    Result<> addTiles();
    void readPolygons();
    void readPortals();
    int polygonAt(unsigned reference) const;

    BakedNavMesh m_baked;
    std::unique_ptr<dtNavMesh> m_detour;
    std::unique_ptr<dtNavMeshQuery> m_query;
    Bounds m_bounds;
    CellMap m_map;
    Array<unsigned> m_references; ///< By polygon.
    Array<Array<int>> m_polygonsByTile; ///< kNone for those that the bake removed.
};

} // namespace garrison
