#pragma once

// What `diff`, `merge` and `pull` print with --json.

#include "core/store/merge/Diff.h"
#include "core/store/merge/Merge.h"

namespace garrison {

Json changesToJson(const std::vector<LayoutChange>& changes);
Json conflictsToJson(const std::vector<MergeConflict>& conflicts);

} // namespace garrison
