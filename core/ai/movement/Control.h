#pragma once

// Handing an enemy's motion and timing to a game, and taking them back.

#include "core/ai/Frame.h"

namespace garrison {

/// Gives a living enemy to those whom `control` names. What that leaves unsaid stays as it is.
void handOver(const Frame& frame, Body& enemy, const Control& control);
/// Has the ability that an enemy is winding up wait for a `land` step.
void awaitLanding(const Frame& frame, Body& enemy);

} // namespace garrison
