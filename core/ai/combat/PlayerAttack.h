#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Whether the target is hostile, within `range` and in the open.
bool playerCanHit(const Frame& frame, const Body& player, const Body& target, float range);

/// Whether a player may lock on to the body: it is hostile, and its lock_on is `players` or `all`.
bool mayLockOn(const Frame& frame, const Body& player, const Body& target);

/// A null target lets go.
void lockOn(const Frame& frame, Body& player, const Body* target, int point);
void attackAsPlayer(const Frame& frame, const Body& player, const Step& step);

} // namespace garrison
