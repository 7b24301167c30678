#pragma once

#include "core/nav/NavView.h"

namespace garrison {

/// The connected pieces of a bare navmesh.
struct Islands {
    /// In square metres. Less than this is a ledge, a cupboard or a scrap of a stair, and no place of its own.
    static constexpr float kLeastRoom = 4;

    explicit Islands(const NavView& bare);

    /// The graph may have obstacles cut in.
    int of(const NavGraph& graph, int cell) const { return ofPolygon[graph.cells[cell].polygon]; }
    bool isRoomy(int island) const { return areas[island] >= kLeastRoom; }

    Array<int> ofPolygon;
    Array<Array<int>> polygons;
    Array<float> areas;
};

/// A walk from one island to another over ground that the navmesh lacks.
struct Passage {
    Vec3 from{0}; ///< On the edge of the first island.
    Vec3 to{0}; ///< On the other.
    int island = kNone; ///< The other.
    Vec3 middle{0};
    Bounds bounds;
};

/// Feels its way outward from an island's edges with rays against the level, for a character of this exact size.
/// It errs towards finding too much, and gives up on a level that would take long.
Array<Passage> findPassages(const Level& level, const BakeSettings& settings, AgentSize size, const NavGraph& bare,
                            const Islands& islands, int island);

} // namespace garrison
