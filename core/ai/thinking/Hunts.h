#pragma once

// An enemy's search round a noise, or round where it lost its target.

#include "core/ai/Frame.h"

namespace garrison {

/// Draws the idle enemies that hear it.
void makeNoise(const Frame& frame, Vec3 point, float range);
/// For an entry that the enemy has just stopped attacking, or is about to forget. If that is a character out of sight,
/// it searches where it last knew it to be, unless it has another target.
void loseTrack(const Frame& frame, const Body& enemy, const Threat& threat);
/// Goes on with its search. Gives false if it has none, or has just given up.
bool hunt(const Frame& frame, Body& enemy);

} // namespace garrison
