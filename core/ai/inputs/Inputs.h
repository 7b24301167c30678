#pragma once

#include "core/ai/Frame.h"

namespace garrison {

void applyInputs(const Frame& frame, const Inputs& inputs);
/// The step must have passed checkStep().
Idle applyInput(const Frame& frame, const Step& step);
Idle applyInput(const Frame& frame, const Pose& pose);

} // namespace garrison
