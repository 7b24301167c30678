#pragma once

#include "editor/document/Document.h"

namespace garrison {

/// The linked entities on a grid, with causes left of their effects and each connected group in rows of its own.
/// Entities that are wired alike, such as the placers of one ambush, share a block and its edges.
struct WiringGraph {
    struct Node {
        int entity = kNone;
        int column = 0;
        int row = 0;
    };
    struct Block {
        int firstNode = 0;
        int nodeCount = 0;
        int columns = 1;
    };
    struct Edge {
        int from = kNone; ///< A block.
        int to = kNone;
        bool isCall = false;

        auto operator<=>(const Edge&) const = default;
    };

    /// With `selectedOnly`, just the groups that hold a selected entity.
    static WiringGraph of(const Document& document, bool selectedOnly);

    Array<Node> nodes;
    Array<Block> blocks;
    Array<Edge> edges;
    int columns = 0;
    int rows = 0;
};

} // namespace garrison
