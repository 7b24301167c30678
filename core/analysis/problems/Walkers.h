#pragma once

#include "core/ai/World.h"

namespace garrison {

/// The obstacles as few as play can make them: doors may open and walls may fall, but volumes stay.
Array<Obstacle> fewestObstacles(const World& world);
/// Each agent's navmesh with those.
Array<NavView> openestGround(const World& world);
/// kNone unless the entity is a character that needs a navmesh, and there is one. Its lack is a problem of its own.
int walkingAgentOf(const World& world, EntityId entity);

} // namespace garrison
