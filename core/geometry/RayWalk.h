#pragma once

#include "core/geometry/Float4.h"
#include "core/geometry/RayTree.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace garrison {

/// One ray's way through a RayTree. `Four` is Float4, or PlainFloat4 for the answers that it must equal.
template <typename Four>
class RayWalk {
public:
    /// Calls `onHit(RayHit)`, which gives the fraction beyond which hits no longer matter, or a negative one to stop.
    /// Hits come in no order, and a few that no longer matter may still come.
    template <typename OnHit>
    static void run(const RayTree& tree, const Ray& ray, OnHit onHit)
    {
        // A ray that is not finite would pass for being inside even the empty boxes.
        const Vec3 span = ray.to - ray.from;
        const float extent = std::abs(span.x) + std::abs(span.y) + std::abs(span.z);
        if (tree.m_nodes.empty() || !(extent > 0 && extent < kLongest))
            return;
        const Slab x(ray, 0);
        const Slab y(ray, 1);
        const Slab z(ray, 2);
        const Sheared sheared(ray);
        float limit = 1;

        const auto entered = [&](const RayTree::Boxes& boxes) {
            const Four enter = max(max(x.enter(boxes), y.enter(boxes)), max(z.enter(boxes), Four::all(0)));
            const Four leave =
                min(min(x.leave(boxes), y.leave(boxes)), min(z.leave(boxes), Four::all(limit * kBoxSlack)));
            return atMost(enter, leave);
        };

        std::array<int, RayTree::kMostPending> pending;
        std::size_t count = 0;
        for (int index = 0;;) {
            if (index >= 0) {
                const RayTree::Node& node = tree.m_nodes.data()[index];
                const auto& [first, second, third, fourth] = node.boxes;
                unsigned lanes = entered(first) | entered(second) << 4 | entered(third) << 8 | entered(fourth) << 12;
                // Any hit ends a sight ray, so sorting the children would cost more than it saves.
                if (lanes != 0) {
                    index = node.children[lowestOf(lanes)];
                    for (lanes &= lanes - 1; lanes != 0; lanes &= lanes - 1)
                        pending[count++] = node.children[lowestOf(lanes)];
                    continue;
                }
            } else {
                const RayTree::Leaf& leaf = tree.m_leaves.data()[~index];
                const auto [crossed, fractions] = sheared.cross(leaf, limit);
                for (unsigned lanes = crossed; lanes != 0; lanes &= lanes - 1) {
                    const std::size_t lane = lowestOf(lanes);
                    limit = onHit(RayHit{fractions.values()[lane], leaf.triangles[lane]});
                    if (limit < 0)
                        return;
                }
            }
            if (count == 0)
                return;
            index = pending[--count];
        }
    }

private:
    // Widens each box test by more than its rounding error, so that a triangle is never culled by its own bounds.
    static constexpr float kBoxSlack = 1.000001f;
    static constexpr float kLongest = 1e30f; // metres

    static std::size_t lowestOf(unsigned lanes) { return static_cast<std::size_t>(std::countr_zero(lanes)); }

    /// One axis of a ray, in the form that the box test wants.
    struct Slab {
        Slab(const Ray& ray, int axis)
        {
            const float span = ray.to[axis] - ray.from[axis];
            const float divisor = std::abs(span) < 1e-18f ? 1e-18f : span;
            origin = Four::all(ray.from[axis]);
            nearScale = Four::all(1 / divisor);
            farScale = nearScale * Four::all(kBoxSlack);
            nearPlane = static_cast<std::size_t>(divisor < 0 ? 2 * axis + 1 : 2 * axis);
            farPlane = nearPlane ^ 1;
        }

        Four enter(const RayTree::Boxes& boxes) const { return (Four::load(boxes[nearPlane]) - origin) * nearScale; }
        Four leave(const RayTree::Boxes& boxes) const { return (Four::load(boxes[farPlane]) - origin) * farScale; }

        Four origin;
        Four nearScale;
        Four farScale;
        std::size_t nearPlane;
        std::size_t farPlane;
    };

    /// A ray in the form that the triangle test wants: sheared so that it runs along its longest axis. Triangles that
    /// share an edge then compute the same number for it, which makes the test watertight (Woop, Benthin and Wald).
    struct Sheared {
        explicit Sheared(const Ray& ray)
        {
            const std::array from{ray.from.x, ray.from.y, ray.from.z};
            const std::array span{ray.to.x - from[0], ray.to.y - from[1], ray.to.z - from[2]};
            const Vec3 extent(std::abs(span[0]), std::abs(span[1]), std::abs(span[2]));
            // A table, since a processor cannot guess which axis is the longest.
            static constexpr std::array<std::array<std::size_t, 3>, 4> kAxes{
                {{0, 1, 2}, {2, 0, 1}, {1, 2, 0}, {1, 2, 0}}};
            axes = kAxes[(extent.x > std::max(extent.y, extent.z) ? 2U : 0U) | (extent.y > extent.z ? 1U : 0U)];
            const float length = span[axes[2]];
            origin = {Four::all(from[axes[0]]), Four::all(from[axes[1]]), Four::all(from[axes[2]])};
            shear = {Four::all(span[axes[0]] / length), Four::all(span[axes[1]] / length), Four::all(1 / length)};
        }

        std::array<Four, 3> project(const std::array<FourFloats, 3>& corner) const
        {
            const Four depth = Four::load(corner[axes[2]]) - origin[2];
            return {Four::load(corner[axes[0]]) - origin[0] - shear[0] * depth,
                    Four::load(corner[axes[1]]) - origin[1] - shear[1] * depth, shear[2] * depth};
        }

        /// A bit for each triangle that the ray crosses up to `limit`, and how far along it does.
        std::pair<unsigned, Four> cross(const RayTree::Leaf& leaf, float limit) const
        {
            const Four zero = Four::all(0);
            const auto a = project(leaf.corners[0]);
            const auto b = project(leaf.corners[1]);
            const auto c = project(leaf.corners[2]);
            const Four u = c[0] * b[1] - c[1] * b[0];
            const Four v = a[0] * c[1] - a[1] * c[0];
            const Four w = b[0] * a[1] - b[1] * a[0];
            // Both hold where all three are zero: an unused lane, or a triangle seen edge-on.
            const unsigned lanes = atMost(zero, min(u, min(v, w))) ^ atMost(max(u, max(v, w)), zero);
            const Four fractions = (u * a[2] + v * b[2] + w * c[2]) / (u + v + w);
            return {lanes & atMost(zero, fractions) & atMost(fractions, Four::all(limit)), fractions};
        }

        std::array<std::size_t, 3> axes;
        std::array<Four, 3> origin;
        std::array<Four, 3> shear;
    };
};

} // namespace garrison
