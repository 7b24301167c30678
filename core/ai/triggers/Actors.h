#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// The second part of a frame: due calls, then placers and actors in layout order, then what has lapsed.
void fireTriggers(const Frame& frame);

/// Arms a trigger or death actor, which fires at once if someone is inside or enough have died.
void armActor(const Frame& frame, EntityId actor);
/// Makes it forget who was inside, or that its need was met.
void clearActor(const Frame& frame, EntityId actor);

/// Lets the death actors see an entity's death before a call undoes it.
void noteFreshDeath(const Frame& frame, EntityId entity);

} // namespace garrison
