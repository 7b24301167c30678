#pragma once

// Players go where they are told, at their own speed. Walls stop them; characters make way.

#include "core/ai/Frame.h"

#include <optional>

namespace garrison {

/// Along the navmesh, as near as it can get. It ends up with `facing`.
void walkPlayer(const Frame& frame, Body& player, Vec3 to, std::optional<Vec2> facing);
/// Along `heading` until told otherwise, or not at all if that is zero. It keeps `facing` meanwhile.
void steerPlayer(const Frame& frame, Body& player, Vec2 heading, std::optional<Vec2> facing);
void stopPlayer(const Frame& frame, Body& player);

void movePlayer(const Frame& frame, Body& player);

} // namespace garrison
