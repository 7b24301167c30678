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

/// A sixteen-wide bounding volume hierarchy over a mesh's triangles, both faces of each.
///
/// It is watertight, so that no ray slips between two triangles that share an edge, and it uses only operations that
/// IEEE 754 defines exactly, so that every processor gives the same answer. A ray that has no length, or is not
/// finite, hits nothing.
class RayTree {
public:
    RayTree() = default;
    RayTree(const Mesh& mesh, std::span<const int> triangles);

    bool isBlocked(const Ray& ray) const;
    RayHit firstHit(const Ray& ray) const;
    /// Nearest first.
    Array<RayHit> allHits(const Ray& ray) const;
    /// Replaces `found` with the triangles that touch `bounds`, which are finite, and some that are only near it.
    void findTriangles(const Bounds& bounds, Array<int>& found) const;

    /// For a cache that has checked its bytes: nothing here does.
    template <typename Stream>
    friend void transfer(Stream& stream, RayTree& tree)
    {
        stream(tree.m_nodes, tree.m_leaves);
    }

private:
    friend class RayTreeBuilder;
    template <typename Four>
    friend class RayWalk;
    using Lanes = std::array<float, 4>;

    /// Children to a node. A wrong guess at a branch costs more than testing many boxes does.
    static constexpr std::size_t kWidth = 16;
    /// From this depth on the builder simply halves groups, which bounds the tree's depth on any input.
    static constexpr int kHeuristicDepth = 24;
    /// The most children that a walk can have put off: those of each node on the way to the deepest. Halving
    /// takes any number of triangles to leaves in 8 more levels.
    static constexpr std::size_t kMostPending = kWidth * (kHeuristicDepth + 8);

    /// Four of them: the least x, the greatest x, and then the same for y and z.
    using Boxes = std::array<Lanes, 6>;
    struct alignas(16) Node {
        std::array<Boxes, kWidth / 4> boxes; ///< The children's bounds, empty where there is no child.
        std::array<int, kWidth> children; ///< A node's index, or the complement of a leaf's.
    };
    struct alignas(16) Leaf {
        std::array<std::array<Lanes, 3>, 3> corners; ///< By corner, then axis.
        std::array<int, 4> triangles; ///< kNone in unused lanes.
    };

    Array<Node> m_nodes;
    Array<Leaf> m_leaves;
};

} // namespace garrison
