#pragma once

// Ending what an enemy is in the middle of. Hits, orders and its own thinks all go through these.

#include "core/ai/Frame.h"

namespace garrison {

/// One that has yet to land is reported as interrupted.
void endAbility(const Frame& frame, Body& enemy);
void endMove(const Frame& frame, const Body& enemy);
/// Gives up the turn that it holds, or its place in the queue for one.
void leaveTurn(const Frame& frame, const Body& enemy);
/// Gives a character the ability set and rules that its thresholds and orders now call for.
void updateBehaviour(const Frame& frame, Body& character);
/// Drops a placer's orders and variables.
void forgetOrders(const Frame& frame, EntityId placer);

} // namespace garrison
