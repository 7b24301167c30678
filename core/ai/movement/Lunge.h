#pragma once

#include "core/ai/Questions.h"

namespace garrison {

/// Where an enemy stands after going that far along `facing`. The way must be free: see lungeRoomOf().
NavPoint afterLunge(const Frame& frame, const Body& enemy, Vec2 facing, float length);
/// Whether an enemy is in the middle of a lunge, and up against its target.
bool hasLungedHome(const Frame& frame, const Body& enemy);
/// How far the next frame's share of a lunge takes it, or 0.
float nextLungeStepOf(const Frame& frame, const Body& enemy);
/// Moves an enemy by this frame's share of its ability's `advance`, if it is in that part of the wind-up.
void lunge(const Frame& frame, Body& enemy);

} // namespace garrison
