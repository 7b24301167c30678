#pragma once

#include "core/base/Progress.h"
#include "core/geometry/Level.h"

#include <compare>
#include <cstddef>
#include <optional>

namespace garrison {

struct AgentSize {
    float radius = 0.4f;
    float height = 1.8f;

    auto operator<=>(const AgentSize&) const = default;
};

struct BakeSettings {
    float cellSize = 0.2f;
    float cellHeight = 0.1f;
    int tileCells = 48;
    float maxClimb = 0.4f;
    float maxSlope = 45; ///< degrees
    bool twoSided = false;
    std::optional<Bounds> bounds; ///< In level space.

    /// The size rounded up to whole voxels. Agents that round alike share a navmesh.
    AgentSize round(AgentSize agent) const;

    bool operator==(const BakeSettings&) const = default;
};

/// A navmesh as plain bytes, for a cache or a runtime file. It depends on the level, the settings and the agent's
/// size, and on no entity: doors, walls and links are cut in afterwards.
struct BakedNavMesh {
    /// Changes whenever the same input would bake differently.
    static constexpr int kRevision = 1;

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

} // namespace garrison
