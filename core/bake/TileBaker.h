#pragma once

#include "core/bake/Bake.h"
#include "core/bake/Facet.h"

struct rcConfig;
struct rcHeightfield;

namespace garrison {

/// Layouts rest on the exact navmesh of a level of up to this many tiles, so what suits a wider one must spare it.
inline constexpr int kModestTiles = 16384;

struct TileJob {
    glm::ivec2 tile{0};
    Array<int> triangles;
};

/// All that a tile is baked from, besides the baker's own settings and bounds.
struct TileInput {
    glm::ivec2 tile{0};
    Array<Facet> facets;
};

/// Runs Recast on one tile at a time. Any number of threads may share one.
class TileBaker {
public:
    TileBaker(const Level& level, const BakeSettings& settings, AgentSize agent);

    /// The part of the level that is baked.
    const Bounds& bounds() const { return m_bounds; }
    float tileSize() const;
    /// The nearest tile, for a point beyond the bounds.
    glm::ivec2 tileAt(Vec2 point) const;
    /// The triangles that each tile needs, for the tiles that have any.
    Array<TileJob> sortIntoTiles(const ParallelFor& parallelFor = {}) const;

    TileInput gather(const TileJob& job) const;
    /// A hash of all that decides what bake() gives.
    std::uint64_t keyOf(const TileInput& input) const;
    /// Open ground is spared the small voxels, which keeps a large outdoor level quick.
    Result<BakedTile> bake(const TileInput& input) const;
    /// A baker of the same tiles with cells of about 0.2 m. Nothing if the cells are that large already.
    std::optional<TileBaker> coarser() const;

private:
    /// How far outside a tile triangles still matter to it.
    float border() const;
    /// How far above the bounds they still matter, as ceilings and walls.
    float headroom() const { return m_agent.height + 2 * m_settings.cellHeight; }
    /// Appends the index in the grid of each tile that needs the triangle, and the triangle.
    void listTilesOf(int triangle, Array<std::pair<int, int>>& list) const;
    rcConfig configFor(glm::ivec2 tile) const;
    void removeGroundBeyondBounds(rcHeightfield& field, const rcConfig& config, glm::ivec2 tile) const;
    Result<BakedTile> bakeLevelFloor(glm::ivec2 tile, float height) const;
    Result<BakedTile> bakeVoxels(const TileInput& input) const;

    const Level& m_level;
    BakeSettings m_settings;
    AgentSize m_agent;
    Bounds m_bounds;
    glm::ivec2 m_lastTile;
    float m_leastUp; ///< The Y of a unit normal on the steepest walkable slope.
};

/// The bounds of the colliding triangles, within the settings' bounds.
Bounds boundsToBake(const Level& level, const BakeSettings& settings);
/// Fails, with the code "bake-bounds", if the agent is more voxels wide or high than Recast can count.
Result<> checkAgentLimits(AgentSize agent, const BakeSettings& settings);
/// The most polygons that each of so many tiles may have before it loses detail.
int mostPolygonsPerTile(std::size_t tiles);
/// On this thread if `parallelFor` is empty.
void forAll(const ParallelFor& parallelFor, int count, const std::function<void(int)>& work);

} // namespace garrison
