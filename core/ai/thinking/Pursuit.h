#pragma once

#include "core/ai/senses/Reach.h"

namespace garrison {

/// Sends an enemy that may walk after its target. `found` is where it could strike from.
void pursue(const Frame& frame, Body& enemy, const Attacker& attacker, const Threat& threat, const MeleeSpot& found);

/// Lets an enemy that moves by markup ask again, if it is time, and sends it on its way.
void followMarkup(const Frame& frame, Body& enemy);
/// Sends it to the spot that seekShot() found. Gives whether it has somewhere to go.
bool walkToShot(const Frame& frame, Body& enemy);

} // namespace garrison
