#pragma once

// What a call does to each kind of entity.

#include "core/ai/Frame.h"

namespace garrison {

/// A verb that means nothing to the entity does nothing. A disabled entity answers to `enable` and `reset` alone.
void applyVerb(const Frame& frame, int entity, Verb verb, int instigator);

/// Stands a destructible up there, whole.
void raise(const Frame& frame, int destructible, Vec3 position, Vec2 facing);

/// Revives a player at its checkpoint, and puts back every entity that is not to be kept.
void respawn(const Frame& frame, int player);

} // namespace garrison
