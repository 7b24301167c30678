#pragma once

#include "core/ai/Questions.h"

namespace garrison {

/// Appends the placers that the players set off in this frame, and notes the checkpoints that they are near.
void findTriggeredPlacers(const Frame& frame, Array<EntityId>& placers);
void dropLapsedRequests(const Frame& frame);
void despawnAbandonedEnemies(const Frame& frame);

/// Queues an empty placer.
void requestSpawn(const Frame& frame, EntityId placer);
/// The same for a placer whose trigger holds, unless it is disabled, not empty or waiting for a call.
void offerSpawn(const Frame& frame, EntityId placer);
/// A call, which for `alert` also names a target.
void callPlacer(const Frame& frame, EntityId placer, EntityId target = kNone);
/// Takes away its enemy or its request, and leaves it with that status.
void emptyPlacer(const Frame& frame, EntityId placer, Status status);
/// The `despawn` verb.
void dismissPlacer(const Frame& frame, EntityId placer);

} // namespace garrison
