#include "core/nav/OrderedBoxTree.h"

namespace garrison {

/// How many go to the left: the cut that leaves the smallest halves, near enough the middle to keep the tree shallow.
static std::size_t bestCutOf(const Array<Bounds>& boxes, std::span<const int> order)
{
    const auto costOf = [](const Bounds& bounds, std::size_t count) {
        const Vec3 size = bounds.size() + 1.0f;
        return (size.x * size.z + size.y) * static_cast<float>(count);
    };
    const std::size_t count = order.size();
    std::vector<float> rightCosts(count);
    Bounds right;
    for (std::size_t cut = count - 1; cut > 0; --cut) {
        right.add(boxes[order[cut]]);
        rightCosts[cut] = costOf(right, count - cut);
    }
    std::pair<float, std::size_t> best{kInfinity, count / 2};
    Bounds left;
    for (std::size_t cut = 1; cut < count; ++cut) {
        left.add(boxes[order[cut - 1]]);
        if (std::min(cut, count - cut) >= count / 8)
            best = std::min(best, {costOf(left, cut) + rightCosts[cut], cut});
    }
    return best.second;
}

OrderedBoxTree::OrderedBoxTree(const Array<Bounds>& boxes, std::span<const int> order)
{
    m_nodes.reserve(2 * order.size());
    if (!order.empty())
        add(boxes, order);
}

void OrderedBoxTree::add(const Array<Bounds>& boxes, std::span<const int> order)
{
    const int node = m_nodes.add({boxes[order[0]], order[0], m_nodes.count() + 1});
    if (order.size() == 1)
        return;
    const std::size_t cut = bestCutOf(boxes, order);
    add(boxes, order.first(cut));
    add(boxes, order.subspan(cut));
    const Node& left = m_nodes[node + 1];
    m_nodes[node] = {left.bounds, kNone, m_nodes.count()};
    m_nodes[node].bounds.add(m_nodes[left.next].bounds);
}

void OrderedBoxTree::find(const Bounds& bounds, Array<int>& found) const
{
    found.clear();
    const Vec3 low = bounds.min;
    const Vec3 high = bounds.max;
    for (int i = 0, end = m_nodes.count(); i < end;) {
        const Node& node = m_nodes[i];
        const bool touches = low.x <= node.bounds.max.x && high.x >= node.bounds.min.x && low.z <= node.bounds.max.z
            && high.z >= node.bounds.min.z && low.y <= node.bounds.max.y && high.y >= node.bounds.min.y;
        if (touches && node.box != kNone)
            found.push_back(node.box);
        i = touches ? i + 1 : node.next;
    }
}

} // namespace garrison
