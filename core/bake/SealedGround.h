#pragma once

#include "core/bake/Bake.h"

namespace garrison {

/// Recast sees only surfaces, so it lays navmesh on the floor inside every large block. Gives the polygons of such
/// islands, in rising order.
Array<int> findSealedGround(const Level& level, const std::shared_ptr<const NavMesh>& mesh,
                            const ParallelFor& parallelFor);

/// Clears polygons' flags in the tiles' bytes, which takes them out of the navmesh and out of Detour's queries. They
/// are counted through all the tiles, and in rising order.
void removePolygons(BakedNavMesh& baked, const Array<int>& polygons);

} // namespace garrison
