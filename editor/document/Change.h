#pragma once

#include "core/base/Array.h"
#include "core/layout/Layout.h"

#include <memory>

namespace garrison {

/// The difference between two layouts, which can be applied in either direction.
struct Change {
    struct Side {
        std::vector<int> indices; ///< Where `entities` are in that side's layout, ascending.
        std::vector<Entity> entities;
        std::shared_ptr<const Layout> header; ///< All but the entities, if any of that differs.
    };

    Side before;
    Side after;

    static Change between(const Layout& from, const Layout& to);

    bool isEmpty() const { return before.indices.empty() && after.indices.empty() && !after.header; }
    /// Whether every entity keeps its index, so that `after.indices` lists all that differ.
    bool isInPlace() const;
    /// Whether it can alter a run, as a change to layers or bookmarks cannot.
    bool affectsPlay() const;
    Change reversed() const { return {after, before}; }
    void applyTo(Layout& layout) const;
};

} // namespace garrison
