#pragma once

#include "core/nav/NavGraph.h"

namespace garrison {

/// A navmesh as it is at one moment: which obstacles stand and which links are open. It answers "can it get there?"
/// from labels, without a search. One thread at a time may use a view; copies are independent.
class NavView {
public:
    /// Where a straight walk ended.
    struct Walk {
        Vec2 position;
        int cell;
        bool blocked;
        Vec2 wall; ///< The outward normal of the edge that blocked it.
    };
    /// A way from one region into another: a portal or a link.
    struct Crossing {
        int from;
        int to;
        Vec2 position;
        int barredLeap = kNone; ///< Its link, if it is a leap with an obstacle standing in its way.
        int found = 0; ///< In which order. A stable sort would allocate.
    };

    /// The other arguments are as for update(). Without them no obstacle stands.
    explicit NavView(std::shared_ptr<const NavGraph> authored, std::span<const Obstacle> obstacles = {},
                     std::span<const std::uint8_t> linksOpen = {});

    /// `obstacles` matches the list that the graph was cut with. `linksOpen` has 0 or 1 for each authored link; empty
    /// opens all. The result, cell numbers included, depends on the arguments alone.
    void update(std::span<const Obstacle> obstacles, std::span<const std::uint8_t> linksOpen = {});

    const NavGraph& graph() const { return *m_graph; }
    /// As given to update().
    std::span<const Obstacle> obstacles() const { return m_obstacles; }
    std::span<const std::uint8_t> linksOpen() const { return m_linksOpen; }

    /// A region is connected ground under one set of standing obstacles. The open ones are the navmesh's islands.
    int regionOf(int cell) const { return m_regionOf[cell]; }
    int regionCount() const { return m_regions.count(); }
    bool isOpen(int cell) const { return m_open[cell] != 0; }
    bool isOpenWay(int way) const;
    /// Whether a complete path leads from one cell to the other.
    bool connects(int from, int to) const
    {
        return isOpen(to) && (regionOf(from) == regionOf(to) || linksLead(regionOf(from), regionOf(to)));
    }

    std::span<const Crossing> crossingsFrom(int region) const;
    /// Calls `visit(index)` for each obstacle that stands on the region.
    template <typename Visit>
    void forEachObstacleOn(int region, Visit visit) const
    {
        forEachObstacleOver(m_regions[region].cell, visit);
    }
    /// The same for those that stand in the way of a crossing, between its regions.
    template <typename Visit>
    void forEachObstacleAcross(const Crossing& crossing, Visit visit) const
    {
        if (crossing.barredLeap != kNone)
            forEachStanding(m_graph->links[crossing.barredLeap].cover, visit);
    }

    /// The nearest open ground within `range`.
    NavPoint nearest(Vec3 point, float range = NavGraph::kSnapRange) const;
    /// Where someone who is put at `point` stands: the nearest open ground that is not beyond a wall of the level.
    NavPoint groundFor(const Level& level, Vec3 point) const;
    /// The nearest ground, at any distance, that can be walked to from `from`.
    NavPoint nearestReachable(int from, Vec3 point) const;
    /// Where someone who stood at `was` stands after an update: the same place, or just outside what rose on it.
    NavPoint relocate(NavPoint was) const;

    Walk walkStraight(int cell, Vec2 from, Vec2 to) const;
    /// Whether nothing is in the way, and the walk ends on the same storey.
    bool canWalkStraight(NavPoint from, Vec3 to) const;
    /// Moves as far as it can, sliding along what it meets. `bumped` is set if it met anything.
    NavPoint slide(NavPoint from, Vec2 move, bool& bumped) const;

private:
    struct Region {
        int cell; ///< Any of its cells.
        int linkRow = kNone; ///< Its row of m_linksLead, if a link ends on it.
    };

    template <typename Visit>
    void forEachObstacleOver(int cell, Visit visit) const
    {
        forEachStanding(m_graph->cells[cell].cover, visit);
    }
    template <typename Visit>
    void forEachStanding(int firstCover, Visit visit) const
    {
        for (int i = firstCover; i != kNone; i = m_graph->covers[i].next) {
            const NavGraph::Cover& cover = m_graph->covers[i];
            if (cover.obstacle < m_obstacles.count() && m_obstacles[cover.obstacle].standing
                && m_obstacles[cover.obstacle].moved == cover.moved)
                visit(cover.obstacle);
        }
    }

    void labelRegions();
    void findCrossings();
    void closeOverLinks();
    bool linksLead(int fromRegion, int toRegion) const;

    std::shared_ptr<const NavGraph> m_authored;
    std::shared_ptr<const NavGraph> m_graph;
    Array<Obstacle> m_obstacles;
    Array<std::uint8_t> m_linksOpen;
    Array<std::uint8_t> m_open;
    Array<int> m_regionOf;
    Array<Region> m_regions;
    Array<Crossing> m_crossings; ///< Sorted by the region that they leave.
    Array<int> m_linkedRegions; ///< By row.
    Array<Array<std::uint64_t>> m_linksLead; ///< By row, a bit for each row that links lead to.
    mutable Array<int> m_scratch;
};

} // namespace garrison
