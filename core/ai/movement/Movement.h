#pragma once

#include "core/ai/Frame.h"

namespace garrison {

void moveCharacters(const Frame& frame);

} // namespace garrison
