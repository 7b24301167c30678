#pragma once

#include "core/ai/Frame.h"
#include "core/base/DrawList.h"

namespace garrison {

/// Paints the ground on which the enemy would see and notice a player, standing or crouching. It puts one down at spot
/// after spot of the navmesh and asks, which takes milliseconds. Ground above `cutHeight` is left out.
DrawList drawViewField(const Frame& frame, const Body& enemy, float cutHeight = kInfinity);

/// A placer's enemy as it would stand on appearing. Empty for any other entity, or an unknown type.
std::optional<Body> enemyAtPlacer(const Frame& frame, EntityId placer);

} // namespace garrison
