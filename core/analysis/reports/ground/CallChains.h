#pragma once

#include "core/ai/World.h"

namespace garrison {

void sortUnique(Array<int>& values);

/// By entity, those that start it: with a `call` or `alert`, as one of their waves, or as a door that they open.
Array<Array<int>> findStarters(const World& world);

/// The placers that an entity calls as it fires, through any relays and the first wave of any wave spawner.
Array<int> placersCalledAtOnce(const World& world, int entity);
/// The same through every wave, and whatever follows the last.
Array<int> placersCalledInTime(const World& world, int entity);
/// The largest set of placers that an entity's calls can have alive together: one wave of each wave spawner, and the
/// help that an enemy calls as it is hurt.
Array<int> placersCalledTogether(const World& world, int entity);

} // namespace garrison
