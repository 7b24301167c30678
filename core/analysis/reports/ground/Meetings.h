#pragma once

// Who can get at whom, with the stand-in's doors and enemies as they are.

#include "core/analysis/reports/ground/Progression.h"
#include "core/analysis/reports/ground/StandIn.h"

namespace garrison {

/// Where on the terrain a player can hit a target that is at a station of its own, or one that it is ordered to.
NavPoint findStationGround(StandIn& standIn, const Body& target, std::span<const EdgeId> orders, const Terrain& terrain,
                           float attackRange);
/// Where a player who sets out from `starts` can hit a target, which may also come to meet it.
NavPoint findFightingGround(StandIn& standIn, const Body& target, std::span<const EdgeId> orders,
                            std::span<const NavPoint> starts, float attackRange);
/// Whether an enemy would attack the target and can, or can catch it in a blast. The player may stand at any start.
bool canAnEnemyKill(StandIn& standIn, const Body& target, const Progression& known);
/// The first of the placers whose enemies can set a trigger actor off.
Array<EntityId> findTrippers(const Frame& frame, EntityId triggerActor, const Progression& known, int most);
/// Whether anything could give the enemy a target. It goes by distance alone, since an optimist may stand anywhere.
bool canBeAlerted(const Frame& frame, const Body& enemy, const Progression& known);

} // namespace garrison
