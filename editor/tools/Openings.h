#pragma once

#include "core/geometry/Level.h"
#include "core/layout/Entity.h"

#include <optional>

namespace garrison {

/// Turns, centres and sizes a door to span the doorway or passage that it stands in. Elsewhere it stays as it is.
/// Says whether it stands in one.
bool fitToOpening(const Level& level, Entity& door);

/// A level line from one side of an opening to the other.
struct Gap {
    Vec3 middle{0};
    float width = 0;
    bool isSquare = false; ///< Both of its sides face straight across it.
};

/// Empty unless there is a wall within some metres each way.
std::optional<Gap> gapThrough(const Level& level, Vec3 point, Vec3 across);

} // namespace garrison
