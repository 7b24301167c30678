#pragma once

#include "core/layout/Layout.h"

namespace garrison {

/// What messages call the two sides.
struct MergeSides {
    std::string_view ours = "ours";
    std::string_view theirs = "theirs";
};

struct MergeConflict {
    std::string place; ///< As in `placer "guard"` or `settings`.
    std::string field; ///< Empty for the whole of it.
    std::string message; ///< What each side did, and what was kept.

    /// All three, on one line.
    std::string text() const;
};

struct MergeResult {
    Layout layout;
    std::vector<MergeConflict> conflicts;
    /// Entities that got another name because both sides had used theirs: the wanted name, and the one given.
    std::vector<std::pair<std::string, std::string>> renamed;
};

/// Merges by entity id and field. In a conflict our value stays, and an edit outlives a deletion.
Result<MergeResult> mergeLayouts(Layout base, Layout ours, Layout theirs, MergeSides sides = {});

} // namespace garrison
