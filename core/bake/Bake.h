#pragma once

#include "core/bake/TileShelf.h"
#include "core/base/Hash.h"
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

/// Of every setting, and of the size as they round it.
Hash hashOf(const BakeSettings& settings, AgentSize agent);

struct Bake {
    BakedNavMesh baked;
    std::shared_ptr<const NavMesh> mesh; ///< As finishNavMesh() would make it.
    TileShelf shelf;
    int tilesReused = 0;
};

/// Bakes tile by tile, and leaves out ground inside closed solids. It takes what tiles it can from `earlier`. Neither
/// that nor the number of threads shows in the result.
Result<Bake> bakeLevel(const Level& level, const BakeSettings& settings, AgentSize agent, const TileShelf& earlier = {},
                       const ParallelFor& parallelFor = {}, const Progress& progress = {});
/// The tiles alone, with no shelf and on one thread.
Result<BakedNavMesh> bakeNavMesh(const Level& level, const BakeSettings& settings, AgentSize agent);

/// Joins the tiles. Fails if they are damaged.
Result<std::shared_ptr<const NavMesh>> finishNavMesh(const BakedNavMesh& baked);

} // namespace garrison
