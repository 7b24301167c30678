#pragma once

// Orders wait with a placer for its enemy, and end with that enemy.

#include "core/ai/Frame.h"

namespace garrison {

/// Fails unless `with` names what that effect needs. An effect that is no order needs nothing.
Result<> checkOrder(const World& world, Effect effect, std::string_view with);
/// An order that fails that check is ignored.
void giveOrder(const Frame& frame, EntityId placer, Effect order, std::string_view with);
/// Lets an enemy that has just appeared take the orders that were waiting for it.
void takeWaitingOrders(const Frame& frame, Body& enemy);

} // namespace garrison
