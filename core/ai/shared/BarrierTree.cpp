#include "core/ai/shared/BarrierTree.h"

#include <algorithm>

namespace garrison {

void BarrierTree::build()
{
    m_nodes.clear();
    if (!m_barriers.empty())
        addNodes(0, m_barriers.count());
}

void BarrierTree::addNodes(int first, int last)
{
    constexpr float kRounding = 0.01f; // metres
    const int node = m_nodes.add({});
    Bounds bounds;
    if (last - first == 1) {
        bounds = m_barriers[first].box.bounds();
        m_nodes[node] = {{bounds.min - kRounding, bounds.max + kRounding}, node + 1, first};
        return;
    }
    for (int i = first; i < last; ++i)
        bounds.add(m_barriers[i].box.base);
    const int axis = bounds.size().x > bounds.size().z ? 0 : 2;
    const int middle = (first + last) / 2;
    std::nth_element(m_barriers.begin() + first, m_barriers.begin() + middle, m_barriers.begin() + last,
                     [&](const Barrier& a, const Barrier& b) { return a.box.base[axis] < b.box.base[axis]; });
    addNodes(first, middle);
    addNodes(middle, last);
    bounds = m_nodes[node + 1].bounds;
    bounds.add(m_nodes[m_nodes[node + 1].after].bounds);
    m_nodes[node] = {bounds, m_nodes.count()};
}

static std::optional<float> entryInto(const BarrierTree::Barrier& barrier, const Ray& ray, EntityId ignoring,
                                      Passing passing)
{
    const bool letsPass = barrier.entity == ignoring || (passing == Passing::Sight && !barrier.blocksSight);
    return letsPass ? std::nullopt : barrier.box.entry(ray.from, ray.to);
}

template <typename Visit>
bool BarrierTree::search(const Ray& ray, EntityId ignoring, Passing passing, Visit visit) const
{
    const Vec3 low = glm::min(ray.from, ray.to);
    const Vec3 high = glm::max(ray.from, ray.to);
    const Vec2 span = flat(ray.to - ray.from);
    const auto mayTouch = [&](const Bounds& bounds) {
        const Vec2 half = flat(bounds.size()) * 0.5f;
        return glm::all(glm::lessThanEqual(low, bounds.max)) && glm::all(glm::lessThanEqual(bounds.min, high))
            && std::abs(cross(span, flat(bounds.centre() - ray.from)))
            <= std::abs(span.x) * half.y + std::abs(span.y) * half.x;
    };
    for (int index = 0; index < m_nodes.count();) {
        const Node& node = m_nodes[index];
        const bool touches = mayTouch(node.bounds);
        index = touches ? index + 1 : node.after;
        if (!touches || node.barrier == kNone)
            continue;
        if (const auto entry = entryInto(m_barriers[node.barrier], ray, ignoring, passing);
            entry && visit(node.barrier, *entry))
            return true;
    }
    return false;
}

std::span<const BarrierTree::Hit> BarrierTree::along(const Ray& ray, EntityId ignoring, Passing passing)
{
    m_hits.clear();
    search(ray, ignoring, passing, [&](int barrier, float entry) {
        m_hits.emplace_back(entry, m_barriers[barrier].entity);
        return false;
    });
    std::ranges::sort(m_hits);
    return m_hits;
}

bool BarrierTree::stops(const Ray& ray, EntityId ignoring, Passing passing)
{
    if (m_lastStop < m_barriers.count() && entryInto(m_barriers[m_lastStop], ray, ignoring, passing))
        return true;
    return search(ray, ignoring, passing, [&](int barrier, float) {
        m_lastStop = barrier;
        return true;
    });
}

} // namespace garrison
