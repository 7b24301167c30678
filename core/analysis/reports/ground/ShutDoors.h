#pragma once

#include "core/ai/World.h"

namespace garrison {

/// What one entity sets off as it fires, by itself and through relays.
struct Shutting {
    EntityId cause;
    Array<EdgeId> calls; ///< In the order in which they arrive.
    Array<EntityId> doors; ///< Those that the wires leave shut.
};

/// Every trigger actor, death actor, wave spawner and placer whose calls leave a door shut.
Array<Shutting> findShuttings(const World& world);

/// Whether the call leaves its target, if that is a door, a wall or a volume, out of the way.
bool clearsTheWay(const World& world, const Edge& call);

/// In layout order: the shut doors that can be walked up to from one cell, and have any of the `wanted` behind them.
Array<EntityId> findDoorsInTheWay(const World& world, const NavView& nav, int from, std::span<const int> wanted);

} // namespace garrison
