#pragma once

#include "core/export/pull/Reading.h"

namespace garrison {

/// A layout as an export's files have it. Paths are from the export's folder.
struct ExportedLayout {
    /// One variant as authored, with the definitions that were exported as its own. It still refers to what was
    /// deleted in the files, as they do, so that its lists line up with theirs.
    Layout layout;
    /// The entity of each row, in the order of reading, since a copy has its original's id until the next export.
    /// Empty while each row has its entity's id.
    std::vector<std::string> ids;
    /// The names of the entities that were deleted in the files.
    std::set<std::string> deleted;
};

/// Makes the edits between two readings to what the first stands for. An error names the file, the row and the field.
Result<ExportedLayout> applyEdits(const ExportedLayout& base, const Reading& was, const Reading& now,
                                  const Habits& habits, std::vector<std::string>& notes);

} // namespace garrison
