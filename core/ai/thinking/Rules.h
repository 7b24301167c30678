#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// The strike that an enemy with a target could use soonest, if it were near enough. kNone if its rules veto all.
AbilityId nextStrike(const Frame& frame, const Body& enemy);
/// Scores an enemy's AI rules, and starts the ability of the best.
void runRules(const Frame& frame, Body& enemy, ThinkRecord* record);

} // namespace garrison
