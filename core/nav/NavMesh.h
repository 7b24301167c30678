#pragma once

#include "core/base/Result.h"
#include "core/nav/BakeSettings.h"
#include "core/nav/CellMap.h"
#include "core/nav/OrderedBoxTree.h"

#include <memory>

namespace garrison {

/// All that a bake leaves, and a runtime file holds. It depends on the level, the settings and the agent's size, and on
/// no entity: doors, walls and links are cut in afterwards.
struct NavMeshData {
    /// An edge of the polygon `from` that leads to the polygon `to`, and back.
    struct Join {
        int from;
        int edge; ///< It starts at this corner.
        int to;
        bool isPartial; ///< The two are of different tiles, so their edges may overlap only in part.

        bool operator==(const Join&) const = default;
    };

    AgentSize agent;
    Array<Vec3> vertices;
    Array<int> cornerCounts; ///< By polygon.
    Array<int> corners; ///< Vertices: those of each convex polygon in turn, wound as a cell's.
    Array<int> triangleCounts; ///< By polygon. A level one needs none.
    Array<int> triangles; ///< Vertices, in threes: the triangles that give each polygon's heights, in turn.
    Array<Join> joins;
    /// Every polygon once, with neighbours near each other. A lookup gives them in this order, so it breaks ties.
    Array<int> lookupOrder;

    bool operator==(const NavMeshData&) const = default;
};

/// The bare ground for one agent size. Cell i of `map()` is polygon i. It never changes, and any number of threads may
/// share one.
class NavMesh {
public:
    /// It trusts nothing in `data`, which also comes from files.
    static Result<std::shared_ptr<const NavMesh>> create(NavMeshData data);
    static std::shared_ptr<const NavMesh> empty(AgentSize agent, std::string why = {});

    /// Without the joins that added nothing.
    const NavMeshData& data() const { return m_data; }
    AgentSize agent() const { return m_data.agent; }
    /// If the bake left no polygons: the stage that removed them, and what to change.
    const std::string& whyEmpty() const { return m_whyEmpty; }
    const CellMap& map() const { return m_map; }
    int polygonCount() const { return m_map.cells.count(); }
    /// In square metres, seen from above.
    double area() const;

    float heightOn(int polygon, Vec2 point) const;
    /// Replaces `found` with the polygons whose bounds touch `bounds`.
    void findPolygons(const Bounds& bounds, Array<int>& found) const { m_lookup.find(bounds, found); }

private:
    void addCells();
    Result<> addPortals();
    Vec3 cornerOf(int polygon, int index) const;

    NavMeshData m_data;
    std::string m_whyEmpty;
    CellMap m_map;
    Array<int> m_firstTriangle; ///< By polygon, and one more: where its part of `m_data.triangles` starts.
    OrderedBoxTree m_lookup;
};

} // namespace garrison
