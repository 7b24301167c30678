#pragma once

#include "core/layout/Layout.h"

namespace garrison {

struct MergeConflict {
    std::string place; ///< As in `placer "guard"` or `settings`.
    std::string field; ///< Empty for the whole of it.
    std::string message; ///< What each side did, and what was kept.
};

struct MergeResult {
    Layout layout;
    std::vector<MergeConflict> conflicts;
    /// Entities that got another name because both sides had used theirs: the wanted name, and the one given.
    std::vector<std::pair<std::string, std::string>> renamed;
};

/// Merges by entity id and field. In a conflict our value stays, and an edit outlives a deletion.
Result<MergeResult> mergeLayouts(const Layout& base, const Layout& ours, Layout theirs);

} // namespace garrison
