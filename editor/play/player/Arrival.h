#pragma once

#include "core/ai/World.h"
#include "core/layout/Scenario.h"

namespace garrison {

/// The built-in abilities, with a sprint and a dodge.
void giveUsualKit(Player& player);

/// The step that puts a player on its navmesh near a point or, if `player` is null, adds one there with the usual kit.
/// Nothing if there is no navmesh near.
std::optional<Step> arrivalAt(const World& world, const Entity* player, Vec3 point, float yaw);

} // namespace garrison
