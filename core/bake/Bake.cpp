#include "core/bake/Bake.h"

#include "core/bake/JoinedTiles.h"
#include "core/bake/TileBaker.h"
#include "core/nav/NavView.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace garrison {

namespace {

constexpr float kMostAgentVoxels = 250; // Recast keeps headroom in 8 bits.
constexpr float kMostVoxelsHigh = 7900; // Its heights have 13 bits, and an agent must fit on top.
constexpr float kMostCellsHigh = 65000; // Detour's search tree measures height in 16 bits of cell_size.
constexpr double kMostTiles = 16384; // Leaves 8 of Detour's 22 bits for a tile's polygons.
constexpr float kMostRadiusVoxels = 120; // Recast erodes with 8-bit doubled distances.

tl::unexpected<Error> tooLarge(std::string_view what)
{
    return fail(
        Error{fmt::format("{} Set nav.bounds to the part that is played in, check the level's unit, or make the "
                          "nav cells larger.",
                          what),
              "bake-bounds"});
}

/// The more tiles there are, the fewer polygons each may have. One that has too many loses detail, so that small cells
/// do not cost a vast level its whole navmesh.
void coarsenCrowdedTiles(Array<Result<BakedTile>>& tiles, const Array<TileJob>& jobs, const TileBaker& baker,
                         const ParallelFor& parallelFor)
{
    const std::optional<TileBaker> coarse = baker.coarser();
    if (!coarse)
        return;
    const auto filled = std::ranges::count_if(tiles, [](const auto& tile) { return tile && tile->polygons > 0; });
    const int most = mostPolygonsPerTile(static_cast<std::size_t>(filled));
    forAll(parallelFor, jobs.count(), [&](int i) {
        if (tiles[i] && tiles[i]->polygons > most)
            tiles[i] = coarse->bake(jobs[i]);
    });
}

std::string explainEmpty(BakeStage passed, const BakeSettings& settings, AgentSize agent)
{
    switch (passed) {
    case BakeStage::Nothing:
        return fmt::format("No ground passes the slope test: nothing faces up within nav.max_slope ({:g}°). Check the "
                           "level's up axis, or set nav.two_sided if its floors face down.",
                           settings.maxSlope);
    case BakeStage::Slope:
        return fmt::format("No ground has {:g} m of headroom. Check the level's unit.", agent.height);
    case BakeStage::Headroom:
        return fmt::format("No ground is wide enough for a radius of {:g} m. Check the level's unit, or make "
                           "nav.cell_size smaller.",
                           agent.radius);
    case BakeStage::Radius:
        break;
    }
    return "All the ground is inside closed solids. Set nav.two_sided if the level's faces are inside out.";
}

/// Clears a polygon's flags in a tile's bytes, which takes it out of every query.
void removePolygon(std::vector<std::byte>& tile, int polygon)
{
    dtMeshHeader header{};
    std::memcpy(&header, tile.data(), sizeof header);
    const int polygons =
        dtAlign4(sizeof(dtMeshHeader)) + dtAlign4(static_cast<int>(sizeof(float)) * 3 * header.vertCount);
    std::memset(tile.data() + polygons + static_cast<std::size_t>(polygon) * sizeof(dtPoly) + offsetof(dtPoly, flags),
                0, sizeof(dtPoly::flags));
}

/// Recast sees only surfaces, so it lays navmesh on the floor inside every large block. Says whether any is left.
bool removeSealedIslands(BakedNavMesh& baked, const JoinedTiles& joined, const Level& level,
                         const ParallelFor& parallelFor)
{
    constexpr int kSamples = 6;
    const NavView view(std::make_shared<const NavGraph>(joined.mesh()));
    Array<Array<int>> islands;
    islands.setCount(view.regionCount());
    for (int cell = 0; cell < view.graph().cells.count(); ++cell)
        islands[view.regionOf(cell)].push_back(cell);

    // No two islands share a polygon, so no two threads write the same bytes.
    std::atomic<bool> anyLeft = false;
    forAll(parallelFor, islands.count(), [&](int island) {
        const Array<int>& cells = islands[island];
        bool sealed = true;
        for (int i = 0; sealed && i < cells.count(); i += 1 + cells.count() / kSamples)
            sealed = level.isInsideSolid(raised(view.graph().centreOf(cells[i]), baked.agent.height / 2));
        if (!sealed)
            anyLeft = true;
        for (int i = 0; sealed && i < cells.count(); ++i) {
            const auto [tile, polygon] = joined.placeOf(cells[i]);
            removePolygon(baked.tiles[static_cast<std::size_t>(tile)], polygon);
        }
    });
    return anyLeft;
}

} // namespace

static Result<> checkExtent(const Bounds& bounds, const BakeSettings& settings)
{
    if (bounds.isEmpty())
        return {};
    const Vec3 size = bounds.size();
    const float highest = std::min(kMostVoxelsHigh * settings.cellHeight, kMostCellsHigh * settings.cellSize);
    if (size.y > highest)
        return tooLarge(fmt::format("The level is {:.0f} m from bottom to top, and at most {:.0f} m can be baked.",
                                    size.y, highest));
    const glm::dvec2 tiles =
        glm::floor(glm::dvec2(flat(size)) / (settings.tileCells * double{settings.cellSize})) + 1.0;
    if (tiles.x * tiles.y > kMostTiles)
        return tooLarge(
            fmt::format("The level is {:.0f} by {:.0f} m, which needs {:.0f} navmesh tiles, and at most {:.0f} "
                        "can be baked.",
                        size.x, size.z, tiles.x * tiles.y, kMostTiles));
    return {};
}

Result<> checkBakeLimits(const Level& level, const BakeSettings& settings)
{
    return checkExtent(boundsToBake(level, settings), settings);
}

Result<> checkAgentLimits(AgentSize agent, const BakeSettings& settings)
{
    if (agent.radius / settings.cellSize > kMostRadiusVoxels)
        return tooLarge(
            fmt::format("A radius of {:g} m is more than {:g} nav cells.", agent.radius, kMostRadiusVoxels));
    if (agent.height / settings.cellHeight > kMostAgentVoxels)
        return fail(Error{fmt::format("A height of {:g} m is more than {:g} voxels. Make nav.cell_height larger.",
                                      agent.height, kMostAgentVoxels),
                          "bake-bounds"});
    return {};
}

Result<BakedNavMesh> bakeNavMesh(const Level& level, const BakeSettings& settings, AgentSize agent,
                                 const ParallelFor& parallelFor, const Progress& progress)
{
    const TileBaker baker(level, settings, agent);
    if (const auto fits = checkExtent(baker.bounds(), settings); !fits)
        return fail(fits.error());
    if (const auto fits = checkAgentLimits(agent, settings); !fits)
        return fail(fits.error());

    BakedNavMesh baked{.agent = settings.round(agent), .tileSize = baker.tileSize()};
    if (baker.bounds().isEmpty()) {
        baked.whyEmpty =
            "There are no colliding triangles to bake. Check nav.bounds and the roles of the level's nodes.";
        return baked;
    }
    baked.origin = flat(baker.bounds().min);

    const Array<TileJob> jobs = baker.sortIntoTiles(parallelFor);
    Array<Result<BakedTile>> tiles(jobs.size());
    std::atomic<int> done = 0;
    const auto work = [&](int i) {
        if (progress.isCancelled())
            return;
        tiles[i] = baker.bake(jobs[i]);
        progress.report("Baking the navmesh", static_cast<double>(++done) / jobs.count());
    };
    forAll(parallelFor, jobs.count(), work);
    if (progress.isCancelled())
        return cancelled();
    coarsenCrowdedTiles(tiles, jobs, baker, parallelFor);

    BakeStage passed = BakeStage::Nothing;
    for (Result<BakedTile>& tile : tiles) {
        if (!tile)
            return tooLarge(fmt::format("A navmesh tile cannot be baked: {}.", tile.error().message));
        passed = std::max(passed, tile->passed);
        if (tile->polygons > 0)
            baked.tiles.push_back(std::move(tile->data));
    }
    const auto joined = JoinedTiles::create(baked);
    if (!joined)
        return tooLarge(joined.error().message);
    // With two-sided floors the faces' directions mean nothing, so inside cannot be told from outside.
    if (baked.tiles.empty() || (!settings.twoSided && !removeSealedIslands(baked, *joined, level, parallelFor))) {
        baked.tiles.clear();
        baked.whyEmpty =
            explainEmpty(passed, settings, baked.agent) + (settings.bounds ? " Check nav.bounds too." : "");
    }
    return baked;
}

Result<std::shared_ptr<const NavMesh>> finishNavMesh(const BakedNavMesh& baked)
{
    return JoinedTiles::create(baked).map([](const JoinedTiles& joined) { return joined.mesh(); });
}

} // namespace garrison
