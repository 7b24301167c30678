#pragma once

#include "core/base/Progress.h"
#include "core/nav/NavMesh.h"

#include <cstddef>

namespace garrison {

/// A navmesh as Recast leaves it, in tiles that are not yet joined. It depends on the level, the settings and the
/// agent's size, and on no entity: doors, walls and links are cut in afterwards.
struct BakedNavMesh {
    AgentSize agent;
    Vec2 origin{0};
    float tileSize = 1;
    std::vector<std::vector<std::byte>> tiles; ///< Detour's tile data.
    std::string whyEmpty; ///< If there are no polygons: the stage that removed them, and what to change.

    bool operator==(const BakedNavMesh&) const = default;
};

/// Calls `work(i)` for each i below `count`, in any order and on any threads.
using ParallelFor = std::function<void(int count, const std::function<void(int)>& work)>;

/// Fails, with the code "bake-bounds", if the level is too large to bake with these settings. It is quick.
Result<> checkBakeLimits(const Level& level, const BakeSettings& settings);

/// Bakes tile by tile, with the same result on any number of threads, and leaves out ground inside closed solids.
Result<BakedNavMesh> bakeNavMesh(const Level& level, const BakeSettings& settings, AgentSize agent,
                                 const ParallelFor& parallelFor = {}, const Progress& progress = {});

/// Joins the tiles. Fails if they are damaged or too many.
Result<std::shared_ptr<const NavMesh>> finishNavMesh(const BakedNavMesh& baked);

} // namespace garrison
