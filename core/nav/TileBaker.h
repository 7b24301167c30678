#pragma once

#include "core/nav/Bake.h"

struct rcConfig;
struct rcHeightfield;

namespace garrison {

/// How far walkable ground got through Recast's stages.
enum class BakeStage { Nothing, Slope, Headroom, Radius };

struct BakedTile {
    std::vector<std::byte> data; ///< Empty if the tile has no polygons.
    int polygons = 0;
    BakeStage passed = BakeStage::Nothing;
};

/// Runs Recast on one tile at a time. Any number of threads may share one.
class TileBaker {
public:
    TileBaker(const Level& level, const BakeSettings& settings, AgentSize agent);

    /// The part of the level that is baked.
    const Bounds& bounds() const { return m_bounds; }
    float tileSize() const;
    /// How far outside a tile triangles still matter to it.
    float border() const;
    /// How far above the bounds they still matter, as ceilings and walls.
    float headroom() const { return m_agent.height + 2 * m_settings.cellHeight; }

    Result<BakedTile> bake(glm::ivec2 tile, std::span<const int> triangles) const;

private:
    rcConfig configFor(glm::ivec2 tile) const;
    bool isWalkable(int triangle) const;
    void removeGroundBeyondBounds(rcHeightfield& field, const rcConfig& config, glm::ivec2 tile) const;

    const Level& m_level;
    BakeSettings m_settings;
    AgentSize m_agent;
    Bounds m_bounds;
    float m_leastUp; ///< The Y of a unit normal on the steepest walkable slope.
};

/// The bounds of the colliding triangles, within the settings' bounds.
Bounds boundsToBake(const Level& level, const BakeSettings& settings);

} // namespace garrison
