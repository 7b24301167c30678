#pragma once

#include "editor/document/Document.h"

namespace garrison {

/// The linked entities on a grid, with causes left of their effects and each connected group in rows of its own.
struct WiringGraph {
    struct Node {
        int entity = kNone;
        int column = 0;
        int row = 0;
    };
    struct Edge {
        int from = kNone; ///< A node.
        int to = kNone;
        bool isCall = false;
    };

    /// With `selectedOnly`, just the groups that hold a selected entity.
    static WiringGraph of(const Document& document, bool selectedOnly);

    Array<Node> nodes;
    Array<Edge> edges;
    int columns = 0;
    int rows = 0;
};

} // namespace garrison
