#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Lets the enemies whose turn it is think.
void think(const Frame& frame);

/// Gives a sleeping enemy the soonest of the least busy turns to think in.
void wake(const Frame& frame, Body& enemy);

} // namespace garrison
