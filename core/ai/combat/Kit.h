#pragma once

// A player's abilities and dodge. Steps start them, where an enemy has rules.

#include "core/ai/Questions.h"

namespace garrison {

Idle useAbility(const Frame& frame, Body& player, const Step& step);
Idle startDodge(const Frame& frame, Body& player, const Step& step);

/// Its lock-on, or else the best within reach along `way`, or in any direction if there is none. May be kNone.
EntityId targetForPlayer(const Frame& frame, const Body& player, const AbilityPlan& ability, std::optional<Vec2> way);
/// Aims the ability that a player has just started along `way` and its pitch. A target takes the aim over.
void aimFreely(const Frame& frame, const Body& player, Vec2 way);
/// Gives a strike that is about to miss its target, or has none, to the nearest that it would hit.
void strikeWhoeverIsThere(const Frame& frame, const Body& player);

} // namespace garrison
