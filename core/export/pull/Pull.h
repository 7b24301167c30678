#pragma once

#include "core/export/pull/Base.h"
#include "core/store/merge/Diff.h"
#include "core/store/merge/Merge.h"

namespace garrison {

struct PullRequest {
    const ExportFormat* format = nullptr; ///< One with a reader.
    std::string folder;
    std::string layoutPath;
};

struct Pull {
    Layout layout; ///< With the edits.
    std::string variant; ///< The one that was exported, and got them. Empty for the plain layout.
    std::vector<LayoutChange> changes; ///< As that variant sees them.
    std::vector<MergeConflict> conflicts; ///< The layout's value stays in each.
    std::vector<std::string> notes;
    /// To be written once `layout` has been, and not before: the next export takes these edits for pulled.
    ExportBase base;
};

/// Merges what was edited in an export's files since `base` into the layout, which has all its variants. Writes
/// nothing.
Result<Pull> pullEdits(const Layout& layout, const PullRequest& request, const ExportBase& base);

} // namespace garrison
