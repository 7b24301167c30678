#include "core/nav/Search.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace garrison {

namespace {

/// Turns `node`, a copy of its parent, into the view of the portal from `left` to `right`.
void lookThrough(Search::Node& node, Vec2 left, Vec2 right)
{
    const Vec2 leftEdge = node.left - node.apex;
    const Vec2 rightEdge = node.right - node.apex;
    float low = 0;
    float high = 1;
    const auto keepWhereNotNegative = [&](float atRight, float atLeft) {
        if (atRight < 0)
            low = std::max(low, atLeft < 0 ? 1 : atRight / (atRight - atLeft));
        else if (atLeft < 0)
            high = std::min(high, atRight / (atRight - atLeft));
    };
    keepWhereNotNegative(cross(right - node.apex, leftEdge), cross(left - node.apex, leftEdge));
    keepWhereNotNegative(cross(rightEdge, right - node.apex), cross(rightEdge, left - node.apex));

    if (high - low < 0.001f) {
        const Vec2 corner = cross(leftEdge, (left + right) * 0.5f - node.apex) > 0 ? node.left : node.right;
        node.apexCost += glm::distance(node.apex, corner);
        node.apex = corner;
        low = 0;
        high = 1;
    }
    node.right = glm::mix(right, left, low);
    node.left = high == 1 ? left : glm::mix(right, left, high);
}

float costToPortal(const Search::Node& node)
{
    const Vec2 nearest = glm::mix(node.right, node.left, nearestFraction(node.apex, node.right, node.left));
    return node.apexCost + glm::distance(node.apex, nearest);
}

/// The least that a way through the node to the goal can cost. A goal on the near side is mirrored to the far side.
float costThrough(const Search::Node& node, Vec2 goal)
{
    const Vec2 along = node.left - node.right;
    if (const float side = cross(along, goal - node.right); side > 0)
        goal -= Vec2(-along.y, along.x) * (2 * side / lengthSquared(along));
    return node.costTo(goal);
}

} // namespace

float Search::Node::costTo(Vec2 point) const
{
    const bool pastLeft = cross(left - apex, point - apex) > 0;
    const bool pastRight = cross(right - apex, point - apex) < 0;
    const auto via = [&](Vec2 corner) { return glm::distance(apex, corner) + glm::distance(corner, point); };
    if (pastLeft || pastRight)
        return apexCost + std::min(via(left), via(right));
    return apexCost + glm::distance(apex, point);
}

void Search::begin(const NavView& view, NavPoint root, Direction direction, std::optional<Vec2> towards)
{
    m_direction = direction;
    m_towards = towards;
    m_queue.clear();
    m_mark += 2;
    if (m_mark == 0) {
        m_nodes.clear();
        m_mark = 2;
    }
    m_nodes.setCount(firstWay(view) + 2 * view.graph().links.count());
    const Vec2 start = flat(root.position);
    expand(view, kNone, {start, start, start, 0, 0, kNone, root.cell});
}

void Search::offer(int index, Node node)
{
    node.key = std::max(node.key, m_towards ? costThrough(node, *m_towards) : costToPortal(node));
    if (m_nodes[index].mark == m_mark && m_nodes[index].key <= node.key)
        return;
    node.mark = m_mark;
    m_nodes[index] = node;
    // Floats that are not negative sort as their bits do, and the index breaks ties.
    m_queue.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(node.key)} << 32 | static_cast<std::uint32_t>(index));
    std::ranges::push_heap(m_queue, std::greater());
}

void Search::expand(const NavView& view, int index, const Node& from)
{
    const NavGraph& graph = view.graph();
    for (const int next : graph.portalsOf(from.cell)) {
        const Portal& portal = graph.portals[next];
        if (isSettled(next) || !view.isOpen(portal.beyond(from.cell)))
            continue;
        Node node = from;
        node.parent = index;
        node.cell = portal.beyond(from.cell);
        const bool forwards = portal.from == from.cell;
        lookThrough(node, forwards ? portal.left : portal.right, forwards ? portal.right : portal.left);
        offer(next, node);
    }
    if (graph.links.empty())
        return;
    for (const auto [cell, way] : graph.waysFrom(from.cell)) {
        const NavPoint& start = graph.startOf(way);
        const NavPoint& end = graph.endOf(way);
        if (isSettled(firstWay(view) + way) || !view.isOpen(end.cell)
            || !view.isOpenWay(m_direction == Direction::FromRoot ? way : way ^ 1))
            continue;
        const float cost = from.costTo(flat(start.position)) + graph.links[way / 2].cost;
        const Vec2 landing = flat(end.position);
        offer(firstWay(view) + way, {landing, landing, landing, cost, from.key, index, end.cell});
    }
}

int Search::advance(const NavView& view)
{
    while (!m_queue.empty()) {
        std::ranges::pop_heap(m_queue, std::greater());
        const auto index = static_cast<int>(m_queue.back() & 0xffffffff);
        m_queue.pop_back();
        if (isSettled(index))
            continue;
        m_nodes[index].mark = m_mark + 1;
        expand(view, index, m_nodes[index]);
        return index;
    }
    return kNone;
}

int Search::reach(const NavView& view, NavPoint point)
{
    std::pair<float, int> best{kInfinity, kNone};
    const auto consider = [&](int index) {
        // Keys never fall, and no total is below its key, so nodes settled later cannot change the answer.
        if (index != kNone && isSettled(index) && m_nodes[index].cell == point.cell)
            best = std::min(best, {std::max(m_nodes[index].key, m_nodes[index].costTo(flat(point.position))), index});
    };
    for (const int portal : view.graph().portalsOf(point.cell))
        consider(portal);
    for (const auto [cell, way] : view.graph().waysFrom(point.cell))
        consider(firstWay(view) + (way ^ 1));
    while (!m_queue.empty() && std::bit_cast<float>(static_cast<std::uint32_t>(m_queue.front() >> 32)) <= best.first)
        consider(advance(view));
    return best.second;
}

} // namespace garrison
