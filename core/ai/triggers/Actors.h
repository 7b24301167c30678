#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// The second part of a frame: due calls, then placers and actors in layout order, then what has lapsed.
void fireTriggers(const Frame& frame);
/// One actor's part of that.
void runActor(const Frame& frame, EntityId actor);
/// Remembers who is inside a trigger actor's volume, and gives the first who was not before, or kNone.
EntityId noteOccupants(const Frame& frame, EntityId trigger);
/// As if someone who passes its filter had come into its volume.
void tripActor(const Frame& frame, EntityId trigger, EntityId by);

/// Arms a trigger or death actor, which fires at once if someone is inside or enough have died.
void armActor(const Frame& frame, EntityId actor);
/// Makes it forget who was inside, or that its need was met.
void clearActor(const Frame& frame, EntityId actor);

/// Lets the death actors see an entity's death before a call undoes it.
void noteFreshDeath(const Frame& frame, EntityId entity);

} // namespace garrison
