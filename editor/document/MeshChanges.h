#pragma once

#include "core/analysis/problems/Problems.h"

namespace garrison {

/// The entities that stood well on the level of `before`, have not been moved since, and on the level of `now` are
/// "buried", "floating" or "cut-off".
std::vector<Problem> findDisplaced(const World& before, const World& now);

} // namespace garrison
