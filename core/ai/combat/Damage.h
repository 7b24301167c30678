#pragma once

// `by` is the entity that does it, or kNone. None of these looks at factions.

#include "core/ai/Questions.h"

namespace garrison {

/// A hit of `amount` before armor, with all that follows: threat, thresholds, death and calls.
void hurt(const Frame& frame, Body& victim, float amount, EntityId by);
void heal(const Frame& frame, Body& patient, float amount, EntityId by);
void kill(const Frame& frame, Body& victim, EntityId by);

/// Lets an enemy know of an attack from within its defense range.
void warnOfAttack(const Frame& frame, const Body& victim, const Body& attacker);

} // namespace garrison
