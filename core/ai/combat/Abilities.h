#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Whether that point of the target is in the ability's range and in the open.
bool canLand(const Frame& frame, const Body& enemy, const AbilityPlan& ability, const Body& target, int point);

void startAbility(const Frame& frame, Body& enemy, AbilityId id, EntityId target);
void cancelAbility(const Frame& frame, Body& enemy);
/// Ends the wind-up in this frame, for a game whose animation times the hit.
void landNow(const Frame& frame, const Body& enemy);

/// Lands the abilities whose wind-up is over, and ends those that are done.
void runAbilities(const Frame& frame);

} // namespace garrison
