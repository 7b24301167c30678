#pragma once

// Entities that a game adds and removes.

#include "core/ai/Frame.h"

namespace garrison {

/// The step must be valid, and its name free. kNone if the run has no room for more. Other bodies, and all that the
/// world holds, may move in memory.
EntityId addEntity(const Frame& frame, const Step& step);
/// It is no death.
void removeEntity(const Frame& frame, EntityId entity);

} // namespace garrison
