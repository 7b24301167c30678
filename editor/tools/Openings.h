#pragma once

#include "core/geometry/Level.h"
#include "core/layout/Entity.h"

namespace garrison {

/// Turns, centres and sizes a door to span the doorway or passage that it stands in. Elsewhere it stays as it is.
void fitToOpening(const Level& level, Entity& door);

} // namespace garrison
