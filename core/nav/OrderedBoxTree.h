#pragma once

#include "core/base/Array.h"
#include "core/base/Math.h"

#include <span>

namespace garrison {

/// Finds boxes, and always gives them in one order. It is quick if boxes that are near in that order are near in space.
class OrderedBoxTree {
public:
    OrderedBoxTree() = default;
    /// `order` holds indices into `boxes`.
    OrderedBoxTree(const Array<Bounds>& boxes, std::span<const int> order);

    /// Replaces `found` with the indices of the boxes that touch `bounds`.
    void find(const Bounds& bounds, Array<int>& found) const;

private:
    /// Its children follow it.
    struct Node {
        Bounds bounds;
        int box; ///< kNone unless it is a leaf.
        int next; ///< The first node that is not beneath it.
    };

    void add(const Array<Bounds>& boxes, std::span<const int> order);

    Array<Node> m_nodes;
};

} // namespace garrison
