#pragma once

#include "core/ai/Frame.h"

namespace garrison {

void serveSpawnQueue(const Frame& frame);

/// Makes an empty placer's enemy at once. Null if it cannot appear. Other bodies may move in memory.
Body* spawnEnemy(const Frame& frame, int placer);

} // namespace garrison
