#include "core/geometry/RayTree.h"

#include "core/geometry/RayWalk.h"

#include <algorithm>
#include <bit>

namespace garrison {

bool RayTree::isBlocked(const Ray& ray) const
{
    bool blocked = false;
    RayWalk<Float4>::run(*this, ray, [&](RayHit) {
        blocked = true;
        return -1.0f;
    });
    return blocked;
}

RayHit RayTree::firstHit(const Ray& ray) const
{
    RayHit first;
    RayWalk<Float4>::run(*this, ray, [&](RayHit hit) {
        if (!first || std::pair(hit.fraction, hit.triangle) < std::pair(first.fraction, first.triangle))
            first = hit;
        return first.fraction;
    });
    return first;
}

Array<RayHit> RayTree::allHits(const Ray& ray) const
{
    Array<RayHit> hits;
    RayWalk<Float4>::run(*this, ray, [&](RayHit hit) {
        hits.push_back(hit);
        return 1.0f;
    });
    std::ranges::sort(hits, {}, [](RayHit hit) { return std::pair(hit.fraction, hit.triangle); });
    return hits;
}

void RayTree::findTriangles(const Bounds& bounds, Array<int>& found) const
{
    found.clear();
    if (m_nodes.empty())
        return;
    std::array<int, kMostPending> pending;
    std::size_t count = 0;
    pending[count++] = 0;
    while (count > 0) {
        const int index = pending[--count];
        if (index < 0) {
            for (const int triangle : m_leaves[~index].triangles) {
                if (triangle != kNone)
                    found.push_back(triangle);
            }
            continue;
        }
        const Node& node = m_nodes[index];
        unsigned lanes = 0;
        for (std::size_t i = 0; i < node.boxes.size(); ++i) {
            const auto overlaps = [&](std::size_t axis) {
                return atMost(Float4::load(node.boxes[i][2 * axis]), Float4::all(bounds.max[static_cast<int>(axis)]))
                    & atMost(Float4::all(bounds.min[static_cast<int>(axis)]),
                             Float4::load(node.boxes[i][2 * axis + 1]));
            };
            lanes |= (overlaps(0) & overlaps(1) & overlaps(2)) << 4 * i;
        }
        for (; lanes != 0; lanes &= lanes - 1)
            pending[count++] = node.children[static_cast<std::size_t>(std::countr_zero(lanes))];
    }
}

} // namespace garrison
