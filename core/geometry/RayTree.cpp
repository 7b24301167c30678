#include "core/geometry/RayTree.h"

#include "core/geometry/Float4.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace garrison {

namespace {

// Widens each box test by more than its rounding error, so that a triangle is never culled by its own bounds.
constexpr float kBoxSlack = 1.000001f;
constexpr std::size_t kStackSize = 160;

/// A ray in the form that the triangle test wants: sheared so that it runs along its longest axis. Triangles that
/// share an edge then compute the same number for it, which is what makes the test watertight (Woop, Benthin and Wald).
struct ShearedRay {
    explicit ShearedRay(const Ray& ray)
    {
        const Vec3 span = ray.to - ray.from;
        const Vec3 extent = glm::abs(span);
        const int along = extent.x > extent.y && extent.x > extent.z ? 0 : (extent.y > extent.z ? 1 : 2);
        for (int i = 0; i < 3; ++i) {
            const int axis = (along + 1 + i) % 3;
            const auto slot = static_cast<std::size_t>(i);
            axes[slot] = static_cast<std::size_t>(axis);
            origin[slot] = Float4::all(ray.from[axis]);
            shear[slot] = Float4::all((i == 2 ? 1 : span[axis]) / span[along]);
        }
    }

    std::array<Float4, 3> project(const std::array<std::array<float, 4>, 3>& corner) const
    {
        const Float4 depth = Float4::load(corner[axes[2]]) - origin[2];
        return {Float4::load(corner[axes[0]]) - origin[0] - shear[0] * depth,
                Float4::load(corner[axes[1]]) - origin[1] - shear[1] * depth, shear[2] * depth};
    }

    std::array<std::size_t, 3> axes;
    std::array<Float4, 3> origin;
    std::array<Float4, 3> shear;
};

/// One axis of a ray, in the form that the box test wants.
struct Slab {
    Slab(const Ray& ray, int axis)
    {
        const float span = ray.to[axis] - ray.from[axis];
        const float inverse = 1 / (std::abs(span) < 1e-18f ? 1e-18f : span);
        origin = Float4::all(ray.from[axis]);
        scale = Float4::all(inverse);
        nearPlane = static_cast<std::size_t>(inverse > 0 ? axis : axis + 3);
        farPlane = static_cast<std::size_t>(inverse > 0 ? axis + 3 : axis);
    }

    Float4 reach(const std::array<float, 4>& plane) const { return (Float4::load(plane) - origin) * scale; }

    Float4 origin;
    Float4 scale;
    std::size_t nearPlane;
    std::size_t farPlane;
};

} // namespace

template <typename OnHit>
void RayTree::traverse(const Ray& ray, OnHit onHit) const
{
    if (m_nodes.empty() || ray.from == ray.to)
        return;
    const Slab x(ray, 0);
    const Slab y(ray, 1);
    const Slab z(ray, 2);
    const ShearedRay sheared(ray);
    const Float4 zero = Float4::all(0);
    float limit = 1;

    std::array<int, kStackSize> stack;
    std::size_t depth = 0;
    stack[depth++] = 0;
    while (depth > 0) {
        const int index = stack[--depth];
        if (index >= 0) {
            const Node& node = m_nodes.data()[index];
            const auto& planes = node.planes;
            const Float4 enter = max(max(x.reach(planes[x.nearPlane]), y.reach(planes[y.nearPlane])),
                                     max(z.reach(planes[z.nearPlane]), zero));
            const Float4 leave = min(min(x.reach(planes[x.farPlane]), y.reach(planes[y.farPlane])),
                                     min(z.reach(planes[z.farPlane]), Float4::all(limit)));
            const unsigned lanes = atMost(enter, leave * Float4::all(kBoxSlack));
            // Any hit ends a sight ray, so sorting the children would cost more in wrong guesses at branches than it
            // saves.
            const auto push = [&](std::size_t lane) {
                stack[depth] = node.children[lane];
                depth += lanes >> lane & 1;
            };
            push(0);
            push(1);
            push(2);
            push(3);
            continue;
        }

        const Leaf& leaf = m_leaves.data()[~index];
        const auto a = sheared.project(leaf.corners[0]);
        const auto b = sheared.project(leaf.corners[1]);
        const auto c = sheared.project(leaf.corners[2]);
        const Float4 u = c[0] * b[1] - c[1] * b[0];
        const Float4 v = a[0] * c[1] - a[1] * c[0];
        const Float4 w = b[0] * a[1] - b[1] * a[0];
        // Both hold where all three are zero: an unused lane, or a triangle seen edge-on.
        unsigned lanes = atMost(zero, min(u, min(v, w))) ^ atMost(max(u, max(v, w)), zero);
        for (; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
            const float fraction = (u * a[2] + v * b[2] + w * c[2]).values()[lane] / (u + v + w).values()[lane];
            if (fraction >= 0 && fraction <= limit) {
                limit = onHit(RayHit{fraction, leaf.triangles[lane]});
                if (limit < 0)
                    return;
            }
        }
    }
}

bool RayTree::isBlocked(const Ray& ray) const
{
    bool blocked = false;
    traverse(ray, [&](RayHit) {
        blocked = true;
        return -1.0f;
    });
    return blocked;
}

RayHit RayTree::firstHit(const Ray& ray) const
{
    RayHit first;
    traverse(ray, [&](RayHit hit) {
        if (!first || std::pair(hit.fraction, hit.triangle) < std::pair(first.fraction, first.triangle))
            first = hit;
        return first.fraction;
    });
    return first;
}

Array<RayHit> RayTree::allHits(const Ray& ray) const
{
    Array<RayHit> hits;
    traverse(ray, [&](RayHit hit) {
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
    std::array<int, kStackSize> stack;
    std::size_t depth = 0;
    stack[depth++] = 0;
    while (depth > 0) {
        const int index = stack[--depth];
        for (std::size_t lane = 0; lane < 4; ++lane) {
            if (index < 0) {
                if (const int triangle = m_leaves[~index].triangles[lane]; triangle != kNone)
                    found.push_back(triangle);
                continue;
            }
            const auto& planes = m_nodes[index].planes;
            const auto overlaps = [&](std::size_t axis) {
                return planes[axis][lane] <= bounds.max[static_cast<int>(axis)]
                    && planes[axis + 3][lane] >= bounds.min[static_cast<int>(axis)];
            };
            if (overlaps(0) && overlaps(1) && overlaps(2))
                stack[depth++] = m_nodes[index].children[lane];
        }
    }
}

} // namespace garrison
