#pragma once

// What the orders that an enemy can be given add to what it does of itself.

#include "core/analysis/reports/ground/StandIn.h"

namespace garrison {

/// Whether one of them takes it from its post, whatever holds it there.
bool isSentOff(const World& world, const Body& enemy, std::span<const EdgeId> orders);
/// Whether it is off the ground, or one of them can give it markup that takes it off.
bool mayLeaveGround(const World& world, const Body& enemy, std::span<const EdgeId> orders);
/// The places that they can take it to and leave it at.
Array<Vec3> orderedStationsOf(const Frame& frame, const Body& enemy, std::span<const EdgeId> orders);
/// Whether, in some phase and with its own rules or ordered ones, a rule or a combo starts an ability that passes.
bool canStart(const Frame& frame, const Body& enemy, std::span<const EdgeId> orders,
              const std::function<bool(const AbilityPlan&)>& passes);

} // namespace garrison
