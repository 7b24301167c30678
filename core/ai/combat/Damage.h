#pragma once

// `by` is the entity that does it, or kNone. None of these looks at factions.

#include "core/ai/Frame.h"

namespace garrison {

/// Whether a destructible's damaged_by lets the hit through. Characters take every hit.
bool takesDamageFrom(const Frame& frame, const Body& victim, int by);

/// A hit of `amount` before armor, with all that follows: threat, thresholds, death and calls.
void hurt(const Frame& frame, Body& victim, float amount, int by);
void heal(const Frame& frame, Body& patient, float amount, int by);
void kill(const Frame& frame, Body& victim, int by);

/// Lets an enemy know of an attack from within its defense range.
void warnOfAttack(const Frame& frame, const Body& victim, const Body& attacker);

} // namespace garrison
