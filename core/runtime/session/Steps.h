#pragma once

// A game's inputs pass the checks of a scenario's steps, so whatever it may give, a recording can hold.

#include "core/layout/Scenario.h"

namespace garrison {

/// The frame is left out.
Result<Step> stepFromText(std::string_view json);
/// For a step that did not come from JSON: fails if a number is out of its range. It makes each -0 a 0, which a
/// recording does too and the state's hash tells apart.
Result<> settleNumbers(Step& step);
bool isValidPose(Position to, double yaw, double pitch);

} // namespace garrison
