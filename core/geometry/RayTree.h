#pragma once

#include "core/base/Array.h"
#include "core/geometry/Mesh.h"

#include <array>
#include <span>

namespace garrison {

/// A line segment.
struct Ray {
    Vec3 from{0};
    Vec3 to{0};

    Vec3 at(float fraction) const { return from + (to - from) * fraction; }
    float distanceTo(Vec3 point) const { return glm::distance(point, at(nearestFraction(point, from, to))); }
};

struct RayHit {
    float fraction = 1; ///< How far along the ray, from 0 to 1.
    int triangle = kNone;

    explicit operator bool() const { return triangle != kNone; }
};

/// A four-wide bounding volume hierarchy over a mesh's triangles, both faces of each.
///
/// It is watertight, so that no ray slips between two triangles that share an edge, and it uses only operations that
/// IEEE 754 defines exactly, so that every processor gives the same answer.
class RayTree {
public:
    RayTree() = default;
    RayTree(const Mesh& mesh, std::span<const int> triangles);

    bool isBlocked(const Ray& ray) const;
    RayHit firstHit(const Ray& ray) const;
    /// Nearest first.
    Array<RayHit> allHits(const Ray& ray) const;
    /// Replaces `found` with the triangles that touch `bounds`, and some that are only near it.
    void findTriangles(const Bounds& bounds, Array<int>& found) const;

    /// For a cache that has checked its bytes: nothing here does.
    template <typename Stream>
    friend void transfer(Stream& stream, RayTree& tree)
    {
        stream(tree.m_nodes, tree.m_leaves);
    }

private:
    friend class RayTreeBuilder;
    using Lanes = std::array<float, 4>;

    struct alignas(16) Node {
        std::array<Lanes, 6> planes; ///< The children's bounds: three minima, then three maxima.
        std::array<int, 4> children; ///< A node's index, or the complement of a leaf's.
    };
    struct alignas(16) Leaf {
        std::array<std::array<Lanes, 3>, 3> corners; ///< By corner, then axis.
        std::array<int, 4> triangles; ///< kNone in unused lanes.
    };

    /// Calls `onHit(RayHit)`, which gives the fraction beyond which hits no longer matter, or a negative one to stop.
    template <typename OnHit>
    void traverse(const Ray& ray, OnHit onHit) const;

    Array<Node> m_nodes;
    Array<Leaf> m_leaves;
};

} // namespace garrison
