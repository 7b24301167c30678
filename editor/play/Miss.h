#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Why the player's attack would hurt nothing if it were made now, as plain text. Empty if it would hit.
std::string missText(const Frame& frame, const Body& player, const Step& attack);

} // namespace garrison
