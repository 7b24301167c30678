#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Lets the enemies whose turn it is think.
void think(const Frame& frame);

} // namespace garrison
