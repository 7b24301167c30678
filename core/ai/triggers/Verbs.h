#pragma once

// Carries out what a call does. Which effect a verb has on a kind is in core/layout/Kind.cpp.

#include "core/ai/Frame.h"

namespace garrison {

/// The effect must be one that the entity's kind takes. Its cause is the one in force.
void applyEffect(const Frame& frame, EntityId entity, Effect effect, std::string_view with = {});
/// Stands a destructible up there, whole.
void raise(const Frame& frame, EntityId destructible, Vec3 position, Vec2 facing);

/// Revives a player at its checkpoint, and puts back every entity that is not to be kept.
void respawn(const Frame& frame, EntityId player);

} // namespace garrison
