#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// What an enemy that may walk does with no target: follow, guard, patrol or wander.
void followMode(const Frame& frame, Body& enemy);

} // namespace garrison
