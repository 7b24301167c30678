#pragma once

// Carries out what a call does. Which effect a verb has on a kind is in core/layout/Kind.cpp.

#include "core/ai/Frame.h"

namespace garrison {

/// The effect must be one that the entity's kind takes. Its cause is the one in force.
void applyEffect(const Frame& frame, EntityId entity, Effect effect, std::string_view with = {});
/// Stands a destructible up there, whole.
void raise(const Frame& frame, EntityId destructible, Vec3 position, Vec2 facing);

/// Does for an entity what the start of the level would.
void beginPlay(const Frame& frame, EntityId entity);

/// Revives a player at its checkpoint and, unless it is `alone`, puts back every entity that is not to be kept.
void respawn(const Frame& frame, EntityId player, bool alone);

} // namespace garrison
