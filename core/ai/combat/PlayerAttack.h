#pragma once

#include "core/ai/Questions.h"

namespace garrison {

/// A null target lets go.
void lockOn(const Frame& frame, Body& player, const Body* target, int point);
void attackAsPlayer(const Frame& frame, const Body& player, const Step& step);

} // namespace garrison
