#pragma once

#include "core/ai/World.h"

namespace garrison {

/// What one entity sets off as it fires, by itself and through relays.
struct Shutting {
    int cause = kNone;
    Array<Wire> wires; ///< In the order in which they arrive.
    Array<int> doors; ///< Those that the wires leave shut.
};

/// Every trigger actor, death actor, wave spawner and placer whose calls leave a door shut.
Array<Shutting> findShuttings(const World& world);

/// Whether that verb leaves a door open, or not there at all.
bool opensDoor(const World& world, int door, Verb verb);

/// In layout order: the shut doors that can be walked up to from one cell, and have any of the `wanted` behind them.
Array<int> findDoorsInTheWay(const World& world, const NavView& nav, int from, std::span<const int> wanted);

} // namespace garrison
