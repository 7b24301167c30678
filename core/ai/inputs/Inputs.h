#pragma once

#include "core/ai/Frame.h"

namespace garrison {

void applyInputs(const Frame& frame, std::span<const Step> steps);

} // namespace garrison
