#pragma once

#include "core/geometry/Level.h"

namespace garrison::bench {

/// Recast's usual tiled pipeline on one thread, with watershed regions, a detail mesh and Garrison's default voxel,
/// tile and agent sizes. Gives the number of polygons.
int stockBake(const Level& level);

} // namespace garrison::bench
