#pragma once

#include "core/store/merge/Merge.h"

namespace garrison {

/// If one side has changed `level.forward` and turned its entities with the level, turns the base and the other side
/// likewise, so that what the other side placed keeps its spot on the level. Gives a conflict if that cannot be told.
std::optional<MergeConflict> alignTurns(Layout& base, Layout& ours, Layout& theirs);

} // namespace garrison
