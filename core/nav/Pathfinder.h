#pragma once

#include "core/nav/Search.h"

namespace garrison {

struct Waypoint {
    Vec3 position{0};
    int way = kNone; ///< The link's way to take on getting here, which leads to the next waypoint.
    float remaining = 0; ///< About how far the goal is from here, in metres.
};

struct Path {
    bool complete = false;
    float length = 0;
    Array<Vec3> points; ///< Empty if the start is off the navmesh. A partial path ends as near to the goal as it can.
    Array<std::pair<int, Leap::Kind>> leaps; ///< Each with the point that it starts from.
};

/// Finds paths on one NavView, which it must be told of again (forget()) after each update.
class Pathfinder {
public:
    /// Whether to keep the search for others who head for the same cell.
    enum class Sharing { Alone, Shared };

    /// The waypoints after `from`, up to `to` or the first `most` of them. Empty if there is no path.
    /// They last until the next call.
    std::span<const Waypoint> plan(const NavView& view, NavPoint from, NavPoint to, int most,
                                   Sharing sharing = Sharing::Alone);

    /// The whole path between two points that are within NavGraph::kSnapRange of the navmesh.
    Path findPath(const NavView& view, Vec3 from, Vec3 to);
    /// The same, in the memory that `path` has.
    void findPath(const NavView& view, Vec3 from, Vec3 to, Path& path);

    void forget();

private:
    struct Gate {
        Vec2 left;
        Vec2 right;
        int cell; ///< The cell on its far side.
    };
    struct SharedSearch {
        int goalCell = kNone;
        std::uint64_t lastUse = 0;
        Search search;
    };

    Search& searchFor(const NavView& view, NavPoint from, NavPoint to, Sharing sharing);
    void addLeg(const NavView& view, NavPoint from, NavPoint to, int most);
    void pullString(const NavView& view, Vec2 from);

    Search m_alone;
    Array<SharedSearch> m_shared;
    std::uint64_t m_uses = 0;
    Array<Gate> m_gates;
    Array<NavPoint> m_corners;
    Array<Waypoint> m_waypoints;
};

} // namespace garrison
