#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Scores an enemy's AI rules, and starts the ability of the best.
void runRules(const Frame& frame, Body& enemy, ThinkRecord* record);

} // namespace garrison
