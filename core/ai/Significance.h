#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Gives each enemy its tier, and wakes the sleepers that a player has come near.
void rateSignificance(const Frame& frame);

/// How often an enemy with a target moves.
int topTierOf(const Settings& settings);

} // namespace garrison
