#pragma once

// How an enemy's purpose shapes its steps: how fast it goes, what it goes round and what it faces.

#include "core/ai/Frame.h"
#include "core/ai/movement/Crowd.h"

#include <optional>

namespace garrison {

/// The speed that suits what it is doing, in metres a second.
float paceOf(const Frame& frame, const Body& enemy);
/// Shortens a stride to what its acceleration allows, and slows it as it nears its goal or its leader.
void easeStride(const Frame& frame, const Body& enemy, Stride& stride, float seconds);
/// Turns a stride towards a spot `around_target` so that it goes round the target. Gives whether it did.
bool skirtTarget(const Frame& frame, const Body& enemy, Stride& stride);
/// The way that its ability or its move has it face, whichever way it goes.
std::optional<Vec2> facingHeldBy(const Frame& frame, const Body& enemy);

} // namespace garrison
