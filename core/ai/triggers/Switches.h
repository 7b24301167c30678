#pragma once

#include "core/ai/Frame.h"

namespace garrison {

Idle useSwitch(const Frame& frame, const Body& player, EntityId lever);

} // namespace garrison
