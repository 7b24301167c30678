#pragma once

#include "core/base/Math.h"

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

namespace garrison {

/// Items that follow each other in a list.
struct Stretch {
    int first = 0;
    int count = 0;

    bool operator==(const Stretch&) const = default;
};

std::size_t countOf(std::span<const Stretch> stretches);

template <typename Item, typename Visit>
void forEachIn(std::span<const Stretch> stretches, std::span<const Item> list, Visit visit)
{
    for (const auto [first, count] : stretches) {
        for (const Item& item : list.subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(count)))
            visit(item);
    }
}

/// Finds the items of a list that may be in view, in a time that follows how many those are. It keeps the list's
/// order, which decides what is blended over what.
class CullTree {
public:
    /// `first` is the number of the first item that will be added.
    explicit CullTree(int first = 0)
        : m_all{first, 0}
    {
    }

    /// The list's next `count` items, which lie within `bounds`. All are added before the first find().
    void add(const Bounds& bounds, int count = 1);
    Stretch all() const { return m_all; }

    /// Every item whose bounds pass `sees`, and some near them, in rising stretches that do not touch. `sees` must pass
    /// whatever holds bounds that it passes.
    std::vector<Stretch> find(const std::function<bool(const Bounds&)>& sees);

private:
    struct Piece {
        Bounds bounds;
        Stretch items;
    };
    /// Its children follow it.
    struct Node {
        Piece piece; ///< Only a leaf has items.
        std::size_t end = 0; ///< The first node that is not below it.
    };

    Bounds grow(std::span<Piece> pieces);

    Stretch m_all;
    std::vector<Piece> m_pieces;
    std::vector<Node> m_nodes;
    bool m_wasAsked = false;
};

/// Cuts two or more items across the middle of their longest side, and gives the size of the first part. Neither part
/// is empty, and each keeps its order.
template <typename Item, typename PlaceOf>
std::size_t halve(std::span<Item> items, PlaceOf placeOf)
{
    Bounds bounds;
    for (const Item& item : items)
        bounds.add(placeOf(item));
    const Vec3 size = bounds.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.z >= size.y ? 2 : 1);
    const float middle = bounds.centre()[axis];
    const auto second = std::stable_partition(items.begin(), items.end(),
                                              [&](const Item& item) { return placeOf(item)[axis] < middle; });
    const bool isCut = second != items.begin() && second != items.end();
    return isCut ? static_cast<std::size_t>(second - items.begin()) : items.size() / 2;
}

} // namespace garrison
