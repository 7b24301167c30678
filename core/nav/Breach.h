#pragma once

#include "core/nav/NavView.h"

#include <functional>
#include <optional>

namespace garrison {

/// Where an agent could get to by breaking obstacles, and which one it would have to break first.
/// It searches regions, not cells, so its cost grows with the number of obstacles and not with the level.
class Breach {
public:
    /// Ways through fewer obstacles win, and then the nearer.
    void search(const NavView& view, NavPoint from, const std::function<bool(int obstacle)>& canBreak);

    bool reaches(const NavView& view, int cell) const { return m_ways[view.regionOf(cell)].cost != kInfinity; }
    /// kNone if nothing stands in the way.
    int firstObstacle(const NavView& view, int cell) const { return m_ways[view.regionOf(cell)].firstObstacle; }

private:
    struct Way {
        float cost = kInfinity;
        int firstObstacle = kNone;
        Vec2 entry{0};
    };

    Array<Way> m_ways;
    Array<std::optional<Way>> m_tolls; ///< What entering each region adds to a way, once that is known.
    std::vector<std::pair<float, int>> m_queue;
};

} // namespace garrison
