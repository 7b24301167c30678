#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Does what an enemy's orders ask of it in this think. Gives whether that is all that it may do.
bool obey(const Frame& frame, Body& enemy);

} // namespace garrison
