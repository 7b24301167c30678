#pragma once

#include "core/ai/shared/Rays.h"

namespace garrison {

/// This frame's stretch of each projectile's flight. It is part of the Workspace.
struct Flights {
    RayBatch stretches; ///< Each as far as the first body or barrier in its way.
    Array<EntityId> met; ///< That one, or kNone.
};

/// Moves the projectiles on, and ends the flights of those that hit something or have gone far enough.
void flyProjectiles(const Frame& frame);

} // namespace garrison
