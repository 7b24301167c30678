#pragma once

#include "core/nav/NavView.h"

#include <optional>

namespace garrison {

/// A best-first search over a navmesh's portals, outward from a root, that goes only as far as it is asked to.
///
/// Each portal remembers the last corner that the way to it turned round and what can be seen of it from there, so
/// costs are close to true walking distances. How far an earlier question took the search never shows in an answer,
/// which lets everyone who chases one target share one.
class Search {
public:
    enum class Direction { FromRoot, ToRoot };

    /// A portal or link, and the best way found from the root to it.
    struct Node {
        Vec2 apex;
        Vec2 left; ///< The ends of what is seen from the apex. Both are the apex itself after a link.
        Vec2 right;
        float apexCost;
        float key;
        int parent; ///< kNone in the root's cell.
        int cell; ///< The cell that it leads into, going outward.
        unsigned mark = 0;

        float costTo(Vec2 point) const;
    };

    /// With `towards`, it is an A* search that serves that one point.
    void begin(const NavView& view, NavPoint root, Direction direction, std::optional<Vec2> towards = {});

    /// Settles the next nearest node and gives its index, or kNone once there are no more.
    int advance(const NavView& view);
    /// The node by which the best way from the root enters the point's cell, or kNone. The root's cell has none.
    int reach(const NavView& view, NavPoint point);

    const Node& node(int index) const { return m_nodes[index]; }
    /// Nodes from this index on are the links' ways, and those before it are portals.
    static int firstWay(const NavView& view) { return view.graph().portals.count(); }

private:
    void expand(const NavView& view, int index, const Node& from);
    void offer(int index, Node node);
    bool isSettled(int index) const { return m_nodes[index].mark == m_mark + 1; }

    Direction m_direction = Direction::FromRoot;
    std::optional<Vec2> m_towards;
    unsigned m_mark = 0; ///< Nodes with this mark are queued, and those with the next are settled.
    Array<Node> m_nodes;
    std::vector<std::uint64_t> m_queue; ///< A heap of keys above node indices.
};

} // namespace garrison
