#pragma once

#include "core/ai/Questions.h"

namespace garrison {

void serveSpawnQueue(const Frame& frame);

} // namespace garrison
