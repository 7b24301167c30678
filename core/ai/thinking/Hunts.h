#pragma once

// An enemy's search round a noise, or round where it lost its target.

#include "core/ai/Frame.h"

namespace garrison {

/// Draws the idle enemies that hear it.
void makeNoise(const Frame& frame, Vec3 point, float range);
/// For an enemy that is about to forget a character. It searches there, unless it finds another target first.
void loseTrack(const Frame& frame, const Body& enemy, Vec3 lastKnown);
/// Goes on with its search. Gives false if it has none, or has just given up.
bool hunt(const Frame& frame, Body& enemy);

} // namespace garrison
