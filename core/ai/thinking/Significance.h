#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Gives each enemy its tier, and wakes the sleepers that a player has come near.
void rateSignificance(const Frame& frame);

} // namespace garrison
