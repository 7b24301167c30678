#pragma once

// An ability's course in time: wind-up, lock, landing, recovery and `next`. What is said of an enemy here and in
// Landing.h holds for a player with a kit too.

#include "core/ai/Frame.h"

namespace garrison {

void startAbility(const Frame& frame, Body& enemy, AbilityId id, EntityId target);
/// Ends the wind-up in this frame, for a game whose animation times the hit. Gives whether there was one to end.
bool landNow(const Frame& frame, const Body& enemy);

/// Aims the abilities that are winding up, lands those whose wind-up is over, and ends those that are done.
void runAbilities(const Frame& frame);

} // namespace garrison
