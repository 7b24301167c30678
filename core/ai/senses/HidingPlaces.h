#pragma once

// The places round a search's centre that someone could be hiding in. They are points of a fixed pattern, so a search
// keeps only a bit for each.

#include "core/ai/Questions.h"

namespace garrison {

inline constexpr int kHidingPlaces = 64;

/// Marks the places that cannot be seen into from where the enemy stands.
void findHidingPlaces(const Frame& frame, const Body& enemy);
/// Crosses off those that it is looking into now, and the one that it was walking to. Gives the nearest by walking
/// that is left, or kNone.
int nextHidingPlace(const Frame& frame, const Body& enemy);
/// Not set if there is no ground there that it can walk to.
NavPoint hidingPlaceOf(const Frame& frame, const Body& enemy, int place);

} // namespace garrison
