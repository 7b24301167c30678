#pragma once

#include "core/ai/Archetype.h"
#include "core/layout/Definitions.h"

namespace garrison {

/// These leave `faction` and `agent` for the world to fill in.
Archetype archetypeOf(const EnemyType& type, const Definitions& definitions);
Archetype archetypeOf(const Player& player);
Archetype archetypeOf(const Destructible& destructible);

} // namespace garrison
