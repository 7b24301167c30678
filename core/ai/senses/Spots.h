#pragma once

// The places that a move could take an enemy to, and their scores.

#include "core/ai/senses/Reach.h"

namespace garrison {

/// Whether this frame may still look for spots. Those who must wait ask again at their next think.
bool mayLookForSpots(const Frame& frame);

/// The best spot above 0 for that move of an enemy's, against the target as `threat` knows it.
NavPoint findSpot(const Frame& frame, const Body& enemy, const Threat& threat, int move, MoveRecord* record);
/// Whether the spot of its present move is still above 0.
bool spotStillScores(const Frame& frame, const Body& enemy, const Threat& threat, MoveRecord* record);

} // namespace garrison
