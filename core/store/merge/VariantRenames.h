#pragma once

#include "core/layout/References.h"
#include "core/store/merge/Merge.h"

namespace garrison {

/// A variant has no id. One that went and one that came are the same if at least half of what they touch is.
Renames variantRenamesBetween(const Layout& before, const Layout& after);

/// Gives a variant that one side renamed its new name in all three.
void alignVariantNames(Layout& base, Layout& ours, Layout& theirs, MergeSides sides,
                       std::vector<MergeConflict>& conflicts);

} // namespace garrison
