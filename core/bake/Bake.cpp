#include "core/bake/Bake.h"

#include "core/bake/Patchwork.h"
#include "core/bake/SealedGround.h"
#include "core/bake/TileBaker.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

namespace garrison {

namespace {

constexpr float kMostAgentVoxels = 250; // Recast keeps headroom in 8 bits.
constexpr float kMostVoxelsHigh = 7900; // Its heights have 13 bits, and an agent must fit on top.
constexpr float kMostCellsHigh = 65000; // Detour's search tree measures height in 16 bits of cell_size.
constexpr double kMostTiles = 640 * 640; // Holds a square of 4 km at any angle, in tiles of 9.6 m.
constexpr float kMostRadiusVoxels = 120; // Recast erodes with 8-bit doubled distances.

tl::unexpected<Error> tooLarge(std::string_view what)
{
    return fail(
        Error{fmt::format("{} Set nav.bounds to the part that is played in, check the level's unit, or make the "
                          "nav cells larger.",
                          what),
              "bake-bounds"});
}

/// One tile on its way to the navmesh.
struct TileWork {
    Result<BakedTile> tile;
    Array<TileShelf::Entry> toShelve;
    bool wasReused = false;

    void bake(const TileBaker& baker, const TileJob& job, const TileShelf& earlier)
    {
        const TileInput input = baker.gather(job);
        const std::uint64_t key = baker.keyOf(input);
        const BakedTile* shelved = earlier.find(key);
        wasReused = shelved != nullptr;
        tile = shelved ? *shelved : baker.bake(input);
        if (tile && !tile->isLevelFloor)
            toShelve.add({key, *tile});
    }
};

Array<TileWork> bakeTiles(const TileBaker& baker, const TileShelf& earlier, const ParallelFor& parallelFor,
                          const Progress& progress)
{
    const Array<TileJob> jobs = baker.sortIntoTiles(parallelFor);
    Array<TileWork> works(jobs.size());
    std::atomic<int> done = 0;
    forAll(parallelFor, jobs.count(), [&](int i) {
        if (progress.isCancelled())
            return;
        works[i].bake(baker, jobs[i], earlier);
        progress.report("Baking the navmesh", static_cast<double>(++done) / jobs.count());
    });

    // The more tiles there are, the fewer polygons each may have, so that small cells do not swamp a vast level.
    const auto polygonsIn = [](const TileWork& work) { return work.tile ? work.tile->polygons : 0; };
    const auto filled = works.count() - std::ranges::count(works, 0, polygonsIn);
    const int most = mostPolygonsPerTile(static_cast<std::size_t>(filled));
    if (const std::optional<TileBaker> coarse = baker.coarser()) {
        forAll(parallelFor, jobs.count(), [&](int i) {
            if (polygonsIn(works[i]) > most && !progress.isCancelled())
                works[i].bake(*coarse, jobs[i], earlier);
        });
    }
    return works;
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

/// Null if no ground is left.
Result<std::shared_ptr<const NavMesh>> joinOutsideSolids(BakedNavMesh& baked, const Level& level,
                                                         const BakeSettings& settings, const ParallelFor& parallelFor)
{
    if (baked.tiles.empty())
        return nullptr;
    const auto patchwork = Patchwork::create(baked, parallelFor);
    auto whole = patchwork.and_then(&Patchwork::mesh);
    // With two-sided floors the faces' directions mean nothing, so inside cannot be told from outside.
    if (!whole || settings.twoSided)
        return whole;
    const Array<int> sealed = findSealedGround(level, *whole, parallelFor);
    if (sealed.empty())
        return whole;
    if (sealed.count() == (*whole)->polygonCount())
        return nullptr;
    whole->reset();
    removePolygons(baked, sealed);
    return patchwork->mesh();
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
    const double tileSize = settings.tileCells * double{settings.cellSize};
    const glm::dvec2 tiles = glm::floor(glm::dvec2(flat(size)) / tileSize) + 1.0;
    if (tiles.x * tiles.y > kMostTiles)
        return tooLarge(
            fmt::format("The level is {:.0f} by {:.0f} m, which needs {:.0f} navmesh tiles, and at most {:.0f} "
                        "can be baked: a square of {:.0f} m.",
                        size.x, size.z, tiles.x * tiles.y, kMostTiles, std::sqrt(kMostTiles) * tileSize));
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

Hash hashOf(const BakeSettings& settings, AgentSize agent)
{
    // Taken apart so that a new setting does not compile until it is in the hash.
    const auto& [cellSize, cellHeight, tileCells, maxClimb, maxSlope, twoSided, bounds] = settings;
    Hash hash;
    hash.addValue(std::array{cellSize, cellHeight, maxClimb, maxSlope}).addValue(tileCells).addValue(twoSided);
    return hash.addValue(bounds.value_or(Bounds())).addValue(settings.round(agent));
}

Result<Bake> bakeLevel(const Level& level, const BakeSettings& settings, AgentSize agent, const TileShelf& earlier,
                       const ParallelFor& parallelFor, const Progress& progress)
{
    const TileBaker baker(level, settings, agent);
    if (const auto fits = checkExtent(baker.bounds(), settings); !fits)
        return fail(fits.error());
    if (const auto fits = checkAgentLimits(agent, settings); !fits)
        return fail(fits.error());

    Bake bake{.baked = {.agent = settings.round(agent), .tileSize = baker.tileSize()}};
    BakedNavMesh& baked = bake.baked;
    if (baker.bounds().isEmpty()) {
        baked.whyEmpty =
            "There are no colliding triangles to bake. Check nav.bounds and the roles of the level's nodes.";
        bake.mesh = NavMesh::empty(baked.agent, baked.whyEmpty);
        return bake;
    }
    baked.origin = flat(baker.bounds().min);

    BakeStage passed = BakeStage::Nothing;
    for (auto& [tile, toShelve, wasReused] : bakeTiles(baker, earlier, parallelFor, progress)) {
        if (progress.isCancelled())
            return cancelled();
        if (!tile)
            return tooLarge(fmt::format("A navmesh tile cannot be baked: {}.", tile.error().message));
        passed = std::max(passed, tile->passed);
        if (tile->polygons > 0)
            baked.tiles.push_back(std::move(tile->data));
        std::ranges::move(toShelve, std::back_inserter(bake.shelf.entries));
        bake.tilesReused += wasReused;
    }
    std::ranges::sort(bake.shelf.entries, {}, &TileShelf::Entry::key);

    auto mesh = joinOutsideSolids(baked, level, settings, parallelFor);
    if (!mesh)
        return tooLarge(mesh.error().message);
    bake.mesh = std::move(*mesh);
    if (!bake.mesh) {
        baked.tiles.clear();
        baked.whyEmpty =
            explainEmpty(passed, settings, baked.agent) + (settings.bounds ? " Check nav.bounds too." : "");
        bake.mesh = NavMesh::empty(baked.agent, baked.whyEmpty);
    }
    return bake;
}

Result<BakedNavMesh> bakeNavMesh(const Level& level, const BakeSettings& settings, AgentSize agent)
{
    return bakeLevel(level, settings, agent).map([](Bake&& bake) { return std::move(bake.baked); });
}

Result<std::shared_ptr<const NavMesh>> finishNavMesh(const BakedNavMesh& baked)
{
    if (baked.tiles.empty())
        return NavMesh::empty(baked.agent, baked.whyEmpty);
    return Patchwork::create(baked).and_then(&Patchwork::mesh);
}

} // namespace garrison
