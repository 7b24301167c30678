#pragma once

#include "core/geometry/Level.h"
#include "editor/document/Operations.h"

namespace garrison {

/// Puts down a template, whose positions are measured from its origin, so that it suits the room there. Doors go to
/// doorways, volumes span a passage, and what would be behind a wall or over a drop comes in to free floor.
/// Unless it `keepsYaw`, it turns to lie along a passage or, if it starts with a door, with that door.
void fitToRoom(const Level& level, Group& group, Position origin, double yaw, bool keepsYaw);

} // namespace garrison
