#pragma once

#include "core/base/Box.h"
#include "core/geometry/RayTree.h"
#include "core/layout/Entity.h"

namespace garrison {

/// What is trying to get through. A grating lets sight and shots pass, and stops a blow.
enum class Passing { Sight, Blow };

/// The shut doors and standing destructibles, for rays to be tested against.
class BarrierTree {
public:
    struct Barrier {
        Box box;
        EntityId entity;
        bool blocksSight = true;
    };
    /// How far along the ray, and which entity.
    using Hit = std::pair<float, EntityId>;

    void clear() { m_barriers.clear(); }
    void add(const Barrier& barrier) { m_barriers.push_back(barrier); }
    /// Call after adding, and before asking.
    void build();
    bool isEmpty() const { return m_nodes.empty(); }
    /// Nearest first. They last until the next call.
    std::span<const Hit> along(const Ray& ray, EntityId ignoring, Passing passing);
    /// Whether along() would give any. It is quickest for rays that the same barrier stops one after another.
    bool stops(const Ray& ray, EntityId ignoring, Passing passing);

private:
    /// Nodes are in depth-first order, so a miss skips to `after`.
    struct Node {
        Bounds bounds;
        int after = 0;
        int barrier = kNone;
    };

    void addNodes(int first, int last);

    /// Calls `visit(barrier, fraction)` for those that the ray meets, until it gives true.
    template <typename Visit>
    bool search(const Ray& ray, EntityId ignoring, Passing passing, Visit visit) const;

    Array<Barrier> m_barriers;
    int m_lastStop = 0; ///< In m_barriers, if it is within those.
    Array<Node> m_nodes;
    Array<Hit> m_hits;
};

} // namespace garrison
