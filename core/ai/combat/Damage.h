#pragma once

// `by` is the entity that does it, or kNone. None of these looks at factions.

#include "core/ai/Questions.h"
#include <optional>

namespace garrison {

struct Hit {
    float amount = 0; ///< Before armor.
    float poiseDamage = 0;
    EntityId by;
    std::optional<Vec3> from; ///< Where it comes from, if that is not where `by` stands.
};
/// The hit of a `damage` or an `attack` step.
Hit hitOf(const Step& step, EntityId by);

/// With all that follows: threat, thresholds, a stagger, death and calls.
void hurt(const Frame& frame, Body& victim, const Hit& hit);
/// A game's own figure, up to the most that the body can have. A fall is a hit that meets no armor and takes no poise.
void setHealth(const Frame& frame, Body& body, float health, EntityId by);
/// Its next one, which must exist.
void passThreshold(const Frame& frame, Body& body);
void stagger(const Frame& frame, Body& character, int frames, EntityId by);
void heal(const Frame& frame, Body& patient, float amount, EntityId by);
void kill(const Frame& frame, Body& victim, EntityId by);

/// Lets an enemy know of an attack from within its defense range.
void warnOfAttack(const Frame& frame, const Body& victim, const Body& attacker);

} // namespace garrison
