#pragma once

#include "core/ai/Frame.h"

namespace garrison {

void startWaves(const Frame& frame, EntityId spawner);
void advanceWaves(const Frame& frame, EntityId spawner);
/// Gives up the waves in hand and opens the doors, so that nobody is locked in.
void stopWaves(const Frame& frame, EntityId spawner);

} // namespace garrison
