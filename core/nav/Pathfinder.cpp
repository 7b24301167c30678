#include "core/nav/Pathfinder.h"

#include <algorithm>
#include <limits>

namespace garrison {

namespace {

constexpr int kMostSharedSearches = 64;
// All shared searches together keep about this many nodes, at 44 bytes each, but a large level still gets a few.
constexpr int kSharedNodes = 1 << 20;
constexpr int kFewestSharedSearches = 8;
// A shared search starts from the middle of the goal's cell, which is too coarse for anyone this near.
constexpr float kLeastSharedDistance = 12; // metres
// Paths keep this far from the ends of portals, so that rounding cannot catch a walker on a corner.
constexpr float kCornerClearance = 0.08f; // metres
constexpr int kCornersTriedAhead = 4;

} // namespace

void Pathfinder::forget()
{
    for (SharedSearch& shared : m_shared) {
        shared.goalCell = kNone;
        shared.lastUse = 0;
    }
}

Search& Pathfinder::searchFor(const NavView& view, NavPoint from, NavPoint to, Sharing sharing)
{
    if (sharing == Sharing::Alone || glm::distance(from.position, to.position) < kLeastSharedDistance) {
        m_alone.begin(view, to, Search::Direction::ToRoot, flat(from.position));
        return m_alone;
    }
    auto shared = std::ranges::find(m_shared, to.cell, &SharedSearch::goalCell);
    if (shared == m_shared.end()) {
        const int affordable = kSharedNodes / (1 + view.graph().portals.count() + 2 * view.graph().links.count());
        if (m_shared.count() < std::clamp(affordable, kFewestSharedSearches, kMostSharedSearches)
            && std::ranges::find(m_shared, kNone, &SharedSearch::goalCell) == m_shared.end())
            m_shared.emplace_back();
        shared = std::ranges::min_element(m_shared, {}, &SharedSearch::lastUse);
        shared->goalCell = to.cell;
        shared->search.begin(view, {view.graph().centreOf(to.cell), to.cell}, Search::Direction::ToRoot);
    }
    shared->lastUse = ++m_uses;
    return shared->search;
}

/// The funnel algorithm: the corners of the shortest way through m_gates.
void Pathfinder::pullString(const NavView& view, Vec2 from)
{
    m_corners.clear();
    Vec2 apex = from;
    int left = 0;
    int right = 0;
    for (int i = 1; i < m_gates.count(); ++i) {
        const Vec2 leftEdge = m_gates[left].left - apex;
        const Vec2 rightEdge = m_gates[right].right - apex;
        const bool turnsLeft =
            cross(leftEdge, m_gates[i].right - apex) > 0 && cross(rightEdge, m_gates[i].right - apex) >= 0;
        const bool turnsRight =
            cross(rightEdge, m_gates[i].left - apex) < 0 && cross(leftEdge, m_gates[i].left - apex) <= 0;
        if (turnsLeft || turnsRight) {
            i = turnsLeft ? left : right;
            apex = turnsLeft ? m_gates[i].left : m_gates[i].right;
            m_corners.push_back(view.graph().pointAt(m_gates[i].cell, apex));
            left = right = ++i;
            continue;
        }
        right = cross(rightEdge, m_gates[i].right - apex) >= 0 ? i : right;
        left = cross(leftEdge, m_gates[i].left - apex) <= 0 ? i : left;
    }
}

/// Adds the waypoints of a walk through m_gates, leaving out the corners that a straight walk can skip.
void Pathfinder::addLeg(const NavView& view, NavPoint from, NavPoint to, int most)
{
    m_gates.push_back({flat(to.position), flat(to.position), to.cell});
    pullString(view, flat(from.position));
    m_corners.push_back(to);
    m_gates.clear();
    for (int i = 0; i < m_corners.count(); ++i) {
        // Beyond those that are wanted, corners only count towards the distance.
        const int farthest = m_waypoints.count() < most ? std::min(i + kCornersTriedAhead, m_corners.count() - 1) : i;
        for (int ahead = farthest; ahead > i; --ahead) {
            if (view.canWalkStraight(from, m_corners[ahead].position))
                i = ahead;
        }
        from = m_corners[i];
        m_waypoints.push_back({from.position});
    }
}

std::span<const Waypoint> Pathfinder::plan(const NavView& view, NavPoint from, NavPoint to, int most, Sharing sharing)
{
    m_waypoints.clear();
    if (!view.connects(from.cell, to.cell))
        return {};
    if (from.cell == to.cell || view.canWalkStraight(from, to.position)) {
        m_waypoints.push_back({to.position});
        return m_waypoints;
    }

    const NavGraph& graph = view.graph();
    Search& search = searchFor(view, from, to, sharing);
    const int first = search.reach(view, from);
    if (first == kNone)
        return {};
    NavPoint legStart = from;
    m_gates.clear();
    for (int index = first; index != kNone; index = search.node(index).parent) {
        if (index >= Search::firstWay(view)) {
            // The search ran from the goal, so it took the link backwards.
            const int way = (index - Search::firstWay(view)) ^ 1;
            addLeg(view, legStart, graph.startOf(way), most);
            m_waypoints.back().way = way;
            legStart = graph.endOf(way);
            m_waypoints.push_back({legStart.position});
            continue;
        }
        const Portal& portal = graph.portals[index];
        const int cell = search.node(index).cell;
        const float width = glm::distance(portal.left, portal.right);
        const Vec2 inset =
            (portal.right - portal.left) * (width > 4 * kCornerClearance ? kCornerClearance / width : 0.25f);
        Gate gate{portal.left + inset, portal.right - inset, portal.beyond(cell)};
        if (portal.from != cell)
            std::swap(gate.left, gate.right);
        m_gates.push_back(gate);
    }
    addLeg(view, legStart, to, most);

    for (int i = m_waypoints.count() - 2; i >= 0; --i)
        m_waypoints[i].remaining =
            m_waypoints[i + 1].remaining + glm::distance(m_waypoints[i].position, m_waypoints[i + 1].position);
    m_waypoints.setCount(std::min(most, m_waypoints.count()));
    return m_waypoints;
}

Path Pathfinder::findPath(const NavView& view, Vec3 from, Vec3 to)
{
    Path path;
    findPath(view, from, to, path);
    return path;
}

void Pathfinder::findPath(const NavView& view, Vec3 from, Vec3 to, Path& path)
{
    path.complete = false;
    path.length = 0;
    path.points.clear();
    path.leaps.clear();
    const NavPoint start = view.nearest(from);
    if (!start)
        return;
    NavPoint goal = view.nearest(to);
    path.complete = goal && view.connects(start.cell, goal.cell);
    if (!path.complete)
        goal = view.nearestReachable(start.cell, to);
    path.points.push_back(start.position);
    for (const Waypoint& waypoint : plan(view, start, goal ? goal : start, std::numeric_limits<int>::max())) {
        path.length += glm::distance(path.points.back(), waypoint.position);
        const int point = path.points.add(waypoint.position);
        if (const Leap* leap = waypoint.way == kNone ? nullptr : view.graph().links[waypoint.way / 2].leap)
            path.leaps.emplace_back(point, leap->kind);
    }
}

} // namespace garrison
