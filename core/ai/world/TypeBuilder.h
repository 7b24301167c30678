#pragma once

#include "core/ai/World.h"

namespace garrison {

/// These add the type's behaviours and abilities to the world, and leave its `faction` and `agent` to the caller.
BodyType buildType(World& world, const EnemyType& type);
BodyType buildType(World& world, const Player& player);
BodyType buildType(const Destructible& destructible);

} // namespace garrison
