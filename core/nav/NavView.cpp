#include "core/nav/NavView.h"

#include "core/base/Random.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace garrison {

NavView::NavView(std::shared_ptr<const NavGraph> authored, std::span<const Obstacle> obstacles,
                 std::span<const std::uint8_t> linksOpen)
    : m_authored(std::move(authored))
{
    update(obstacles, linksOpen);
}

void NavView::update(std::span<const Obstacle> obstacles, std::span<const std::uint8_t> linksOpen)
{
    const auto elsewhere = [](const Obstacle& obstacle) {
        return obstacle.moved && obstacle.standing ? std::optional(obstacle.box) : std::nullopt;
    };
    if (std::ranges::none_of(obstacles, [&](const Obstacle& obstacle) { return elsewhere(obstacle).has_value(); })) {
        m_graph = m_authored;
    } else if (!std::ranges::equal(obstacles, m_obstacles, {}, elsewhere, elsewhere)) {
        auto graph = std::make_shared<NavGraph>(*m_authored);
        graph->cutMoved(obstacles);
        m_graph = std::move(graph);
    }
    m_obstacles.assign(obstacles.begin(), obstacles.end());
    m_linksOpen.assign(linksOpen.begin(), linksOpen.end());
    labelRegions();
    findCrossings();
    closeOverLinks();
}

static bool hasBit(const Array<std::uint64_t>& bits, int index)
{
    return (bits[index / 64] >> (index % 64) & 1) != 0;
}

void NavView::labelRegions()
{
    const NavGraph& graph = *m_graph;
    const auto coverKey = [&](int cell) {
        std::uint64_t key = 0;
        forEachObstacleOver(cell, [&](int obstacle) { key += mixBits(static_cast<std::uint64_t>(obstacle) + 1); });
        return key;
    };
    m_regions.clear();
    m_regionOf.fill(graph.cells.count(), kNone);
    m_open.setCount(graph.cells.count());
    for (int seed = 0; seed < graph.cells.count(); ++seed) {
        if (m_regionOf[seed] != kNone)
            continue;
        const int region = m_regions.add({seed});
        const std::uint64_t key = coverKey(seed);
        m_regionOf[seed] = region;
        m_scratch.assign(1, seed);
        while (!m_scratch.empty()) {
            const int cell = m_scratch.back();
            m_scratch.pop_back();
            m_open[cell] = key == 0;
            for (const int portal : graph.portalsOf(cell)) {
                const int next = graph.portals[portal].beyond(cell);
                if (m_regionOf[next] == kNone && coverKey(next) == key) {
                    m_regionOf[next] = region;
                    m_scratch.push_back(next);
                }
            }
        }
    }
}

void NavView::findCrossings()
{
    m_crossings.clear();
    const auto add = [&](int from, int to, Vec2 position, int barredLeap = kNone) {
        if (regionOf(from) != regionOf(to))
            m_crossings.push_back({regionOf(from), regionOf(to), position, barredLeap, m_crossings.count()});
    };
    for (const Portal& portal : m_graph->portals) {
        add(portal.from, portal.to, (portal.left + portal.right) * 0.5f);
        add(portal.to, portal.from, (portal.left + portal.right) * 0.5f);
    }
    for (int way = 0; way < 2 * m_graph->links.count(); ++way) {
        const bool mayTake = isOpenWay(way);
        if (mayTake || (way % 2 == 0 && m_graph->links[way / 2].leap))
            add(m_graph->startOf(way).cell, m_graph->endOf(way).cell, flat(m_graph->endOf(way).position),
                mayTake ? kNone : way / 2);
    }
    std::ranges::sort(m_crossings, {},
                      [](const Crossing& crossing) { return std::pair(crossing.from, crossing.found); });
}

/// Two open regions never share a portal, so a crossing between them is a link.
void NavView::closeOverLinks()
{
    const auto isLink = [&](const Crossing& crossing) {
        return crossing.barredLeap == kNone && isOpen(m_regions[crossing.from].cell)
            && isOpen(m_regions[crossing.to].cell);
    };
    m_linkedRegions.clear();
    for (const Crossing& crossing : m_crossings) {
        for (const int region : {crossing.from, crossing.to}) {
            if (int& row = m_regions[region].linkRow; row == kNone && isLink(crossing))
                row = m_linkedRegions.add(region);
        }
    }
    const int rows = m_linkedRegions.count();
    m_linksLead.setCount(std::max(m_linksLead.count(), rows));
    for (int row = 0; row < rows; ++row) {
        Array<std::uint64_t>& reached = m_linksLead[row];
        reached.fill((rows + 63) / 64, 0);
        m_scratch.assign(1, row);
        for (int i = 0; i < m_scratch.count(); ++i) {
            for (const Crossing& crossing : crossingsFrom(m_linkedRegions[m_scratch[i]])) {
                const int next = m_regions[crossing.to].linkRow;
                if (!isLink(crossing) || hasBit(reached, next))
                    continue;
                reached[next / 64] |= std::uint64_t{1} << (next % 64);
                // An earlier row is complete, so what lies beyond it need not be searched again.
                if (next < row)
                    std::ranges::transform(reached, m_linksLead[next], reached.begin(), std::bit_or());
                else
                    m_scratch.push_back(next);
            }
        }
    }
}

bool NavView::linksLead(int fromRegion, int toRegion) const
{
    const int from = m_regions[fromRegion].linkRow;
    const int to = m_regions[toRegion].linkRow;
    return from != kNone && to != kNone && hasBit(m_linksLead[from], to);
}

bool NavView::isOpenWay(int way) const
{
    const NavGraph::AttachedLink& link = m_graph->links[way / 2];
    if (!link.isAttached() || !link.isAllowed || (way % 2 == 1 && !link.twoWay))
        return false;
    bool isClear = way / 2 >= m_linksOpen.count() || m_linksOpen[way / 2] != 0;
    forEachStanding(link.cover, [&](int) { isClear = false; });
    return isClear;
}

std::span<const NavView::Crossing> NavView::crossingsFrom(int region) const
{
    return std::ranges::equal_range(m_crossings, region, {}, &Crossing::from);
}

NavPoint NavView::nearest(Vec3 point, float range) const
{
    return m_graph->nearest(point, range, m_scratch, [&](int cell) { return isOpen(cell); });
}

NavPoint NavView::groundFor(const Level& level, Vec3 point) const
{
    constexpr float kKnee = 0.5f; // metres
    const NavPoint any = nearest(point);
    if (!any || flat(any.position) == flat(point))
        return any;
    // Ground over a fence, or above a point that has sunk into a slope, is second best.
    for (const float height : {kKnee, m_graph->mesh().agent().height - kKnee / 2}) {
        const auto isInView = [&](int cell) {
            const Vec3 ground = m_graph->pointAt(cell, m_graph->clampInto(cell, flat(point))).position;
            return isOpen(cell) && !level.rays.isBlocked({raised(point, height), raised(ground, height)});
        };
        if (isInView(any.cell))
            return any;
        if (const NavPoint seen = m_graph->nearest(point, NavGraph::kSnapRange, m_scratch, isInView))
            return seen;
    }
    // The inside of a wall is on neither side of it.
    return level.isInsideSolid(raised(point, kKnee)) ? any : NavPoint();
}

NavPoint NavView::nearestReachable(int from, Vec3 point) const
{
    for (float range = NavGraph::kSnapRange; range < 1e8f; range *= 4) {
        if (const NavPoint found =
                m_graph->nearest(point, range, m_scratch, [&](int cell) { return connects(from, cell); }))
            return found;
    }
    return {};
}

NavPoint NavView::relocate(NavPoint was) const
{
    constexpr float kSamePlace = 0.01f; // metres
    const NavGraph& graph = *m_graph;
    const Vec2 point = flat(was.position);
    if (was.cell < graph.cells.count() && isOpen(was.cell)
        && glm::distance(graph.pointAt(was.cell, graph.clampInto(was.cell, point)).position, was.position) < kSamePlace)
        return was;
    const NavPoint here = graph.nearest(was.position, NavGraph::kSnapRange, m_scratch, [](int) { return true; });
    if (!here || isOpen(here.cell))
        return here;

    // Out over the ground, since the nearest open point might be on the other side of a thin wall.
    NavPoint best;
    m_scratch.assign(1, here.cell);
    for (int i = 0; i < m_scratch.count(); ++i) {
        for (const int index : graph.portalsOf(m_scratch[i])) {
            const Portal& portal = graph.portals[index];
            const int next = portal.beyond(m_scratch[i]);
            const Vec2 exit = glm::mix(portal.left, portal.right, nearestFraction(point, portal.left, portal.right));
            if (best && lengthSquared(exit - point) >= lengthSquared(flat(best.position) - point))
                continue;
            if (isOpen(next))
                best = graph.pointAt(next, exit);
            else if (std::ranges::find(m_scratch, next) == m_scratch.end())
                m_scratch.push_back(next);
        }
    }
    return best ? best : here;
}

NavView::Walk NavView::walkStraight(int cell, Vec2 from, Vec2 to) const
{
    // A corner may lie up to 2 mm off the line of a cut, and so may a point on its portal.
    constexpr float kEdgeSlack = 0.003f; // metres
    constexpr float kPortalSlack = 0.008f; // metres
    const NavGraph& graph = *m_graph;
    // At a corner where several cells meet, rounding could send it round and round.
    std::array<int, 4> behind{kNone, kNone, kNone, kNone};
    for (int crossings = 0; crossings <= graph.cells.count(); ++crossings) {
        float leave = 1;
        float farthest = 0;
        Vec2 wall(0);
        for (const Corner& corner : graph.cornersOf(cell)) {
            const float outside = glm::dot(to - corner.position, corner.outward);
            if (outside <= 0)
                continue;
            const float inside = std::max(0.0f, glm::dot(corner.position - from, corner.outward));
            const float fraction = outside <= kEdgeSlack ? 1 : inside / (inside + outside);
            if (fraction < leave || (leave == 1 && outside > farthest)) {
                leave = fraction;
                wall = corner.outward;
            }
            farthest = std::max(farthest, outside);
        }
        if (farthest == 0)
            return {to, cell, false, {}};
        from = graph.clampInto(cell, from + (to - from) * leave);
        // Beyond the tip of a sliver, a point can be within the slack of every edge and yet well outside.
        if (farthest <= kEdgeSlack && lengthSquared(to - from) <= square(kPortalSlack))
            return {to, cell, false, {}};

        behind[static_cast<std::size_t>(crossings) % behind.size()] = cell;
        int next = kNone;
        Vec2 entry = from;
        float least = kInfinity;
        for (const int index : graph.portalsOf(cell)) {
            const Portal& portal = graph.portals[index];
            const int beyond = portal.beyond(cell);
            const float through = (portal.from == cell ? 1.0f : -1.0f) * glm::dot(to - portal.left, portal.outward);
            if (through < -kEdgeSlack || !isOpen(beyond))
                continue;
            const Vec2 nearest = glm::mix(portal.left, portal.right, nearestFraction(from, portal.left, portal.right));
            const float gap = lengthSquared(nearest - from);
            // A walk that runs along a portal may take it, if there is none that it goes through.
            const float order = through > 0 ? gap : gap + 1;
            if (gap < square(kPortalSlack) && order < least && std::ranges::find(behind, beyond) == behind.end()) {
                least = order;
                next = beyond;
                entry = nearest;
            }
        }
        if (next == kNone)
            return {from, cell, true, wall};
        cell = next;
        from = entry;
    }
    return {from, cell, true, Vec2(0)};
}

bool NavView::canWalkStraight(NavPoint from, Vec3 to) const
{
    constexpr float kSameStorey = 0.6f; // metres
    const Walk walk = walkStraight(from.cell, flat(from.position), flat(to));
    return !walk.blocked && std::abs(m_graph->heightAt(walk.cell, walk.position) - to.y) < kSameStorey;
}

NavPoint NavView::slide(NavPoint from, Vec2 move, bool& bumped) const
{
    Vec2 goal = flat(from.position) + move;
    Walk walk = walkStraight(from.cell, flat(from.position), goal);
    for (int slides = 0; walk.blocked && slides < 2; ++slides) {
        bumped = true;
        goal -= walk.wall * glm::dot(goal - walk.position, walk.wall);
        walk = walkStraight(walk.cell, walk.position, goal);
    }
    return m_graph->pointAt(walk.cell, walk.position);
}

} // namespace garrison
