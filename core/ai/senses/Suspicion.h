#pragma once

// notice_time: an enemy that takes a while to be sure of what it sees.

#include "core/ai/Frame.h"

namespace garrison {

/// Takes note of a newcomer in view, if the enemy is not one to notice it at once.
bool onlySuspects(const Frame& frame, const Body& enemy, const Body& newcomer);
/// Fills or drains its suspicion after a think's looks, and notices the suspect once it is full.
void updateSuspicion(const Frame& frame, Body& enemy);

} // namespace garrison
