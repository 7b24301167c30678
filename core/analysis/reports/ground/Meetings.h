#pragma once

// Who can get at whom, with the stand-in's doors and enemies as they are.

#include "core/analysis/reports/ground/StandIn.h"

namespace garrison {

/// Where a player who sets out from `starts` can hit a target, which may come to meet it.
NavPoint findFightingGround(StandIn& standIn, const Body& target, std::span<const NavPoint> starts, float attackRange);
/// Whether an enemy would attack the target and can, or can catch it in a blast. The player may stand at any of
/// `starts`.
bool canAnEnemyKill(StandIn& standIn, const Body& target, std::span<const NavPoint> starts);
bool canAnEnemyEnter(const Frame& frame, EntityId triggerActor);

} // namespace garrison
