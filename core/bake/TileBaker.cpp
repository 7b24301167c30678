#include "core/bake/TileBaker.h"

#include "core/bake/OpenGround.h"

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>

namespace garrison {

namespace {

template <typename T>
using RecastPointer = std::unique_ptr<T, void (*)(T*)>;

int voxelsIn(float length, float voxel)
{
    return static_cast<int>(std::lround(length / voxel));
}

bool hasWalkableSpan(const rcCompactHeightfield& field)
{
    return std::any_of(field.areas, field.areas + field.spanCount,
                       [](unsigned char area) { return area != RC_NULL_AREA; });
}

bool hasWalkableSpan(const rcHeightfield& field)
{
    return std::any_of(field.spans, field.spans + std::ptrdiff_t{field.width} * field.height, [](const rcSpan* span) {
        while (span && span->area == RC_NULL_AREA)
            span = span->next;
        return span != nullptr;
    });
}

int mostStoreysIn(const rcHeightfield& field)
{
    int most = 0;
    for (const rcSpan* span : std::span(field.spans, static_cast<std::size_t>(field.width * field.height))) {
        int storeys = 0;
        for (; span; span = span->next)
            storeys += span->area != RC_NULL_AREA;
        most = std::max(most, storeys);
    }
    return most;
}

/// Whether there is as much ground inside the border as there are columns.
bool isCovered(const rcCompactHeightfield& field, int border)
{
    const int inner = field.width - 2 * border;
    std::ptrdiff_t spans = 0;
    for (int z = border; z < border + inner; ++z) {
        for (int x = border; x < border + inner; ++x) {
            const rcCompactCell& cell = field.cells[x + z * field.width];
            spans += std::count(field.areas + cell.index, field.areas + cell.index + cell.count, RC_WALKABLE_AREA);
        }
    }
    return spans == std::ptrdiff_t{inner} * inner;
}

/// Recast logs a region that it could not outline or fill, leaves a hole there and reports success.
struct ComplaintListener : rcContext {
    void doLog(const rcLogCategory category, const char*, const int) override
    {
        hasComplaint = hasComplaint || category != RC_LOG_PROGRESS;
    }

    bool hasComplaint = false;
};

/// Watershed regions give the best polygons, but on a spiral stair one may wind over itself. Monotone ones cannot.
enum class Partition { Watershed, Monotone };

struct TilePolygons {
    RecastPointer<rcPolyMesh> mesh{rcAllocPolyMesh(), rcFreePolyMesh};
    bool isFlawed = false;
};

Result<TilePolygons> polygonsOf(rcCompactHeightfield& field, const rcConfig& config, Partition partition)
{
    ComplaintListener context;
    const bool isWatershed = partition == Partition::Watershed;
    const auto buildRegions = isWatershed ? rcBuildRegions : rcBuildRegionsMonotone;
    const RecastPointer<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    if ((isWatershed && !rcBuildDistanceField(&context, field))
        || !buildRegions(&context, field, config.borderSize, config.minRegionArea, config.mergeRegionArea)
        || !rcBuildContours(&context, field, config.maxSimplificationError, config.maxEdgeLen, *contours))
        return fail("it has too many separate pieces of ground");
    TilePolygons polygons;
    if (contours->nconts > 0 && !rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons.mesh))
        return fail("it has too many polygons");
    polygons.isFlawed = context.hasComplaint;
    return polygons;
}

dtNavMeshCreateParams paramsOf(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail)
{
    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyCount = mesh.npolys;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    return params;
}

/// `params` has the polygons and their bounds.
Result<BakedTile> toDetour(dtNavMeshCreateParams params, glm::ivec2 tile, const BakeSettings& settings, AgentSize agent,
                           bool covered)
{
    const std::vector<unsigned short> flags(static_cast<std::size_t>(params.polyCount), 1);
    const std::vector<unsigned char> areas(flags.size(), RC_WALKABLE_AREA);
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.nvp = DT_VERTS_PER_POLYGON;
    params.walkableHeight = agent.height;
    params.walkableRadius = agent.radius;
    params.walkableClimb = settings.maxClimb;
    params.tileX = tile.x;
    params.tileY = tile.y;
    params.cs = settings.cellSize;
    params.ch = settings.cellHeight;
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size))
        return fail("it has too many vertices");
    const std::unique_ptr<void, void (*)(void*)> owner(data, dtFree);
    const auto bytes = std::as_bytes(std::span(data, static_cast<std::size_t>(size)));
    return BakedTile{{bytes.begin(), bytes.end()}, params.polyCount, BakeStage::Radius, covered};
}

/// Recast puts a floor at the top of its voxel, and the detail mesh a voxel above that. This takes both back out.
void lowerToGround(rcPolyMesh& mesh, rcPolyMeshDetail& detail)
{
    mesh.bmin[1] -= mesh.ch / 2;
    for (int i = 0; i < detail.nverts; ++i)
        detail.verts[3 * i + 1] -= 1.5f * mesh.ch;
}

} // namespace

void forAll(const ParallelFor& parallelFor, int count, const std::function<void(int)>& work)
{
    if (parallelFor)
        parallelFor(count, work);
    for (int i = 0; !parallelFor && i < count; ++i)
        work(i);
}

int mostPolygonsPerTile(std::size_t tiles)
{
    constexpr std::size_t kMostPolygons = 1 << 22;
    return static_cast<int>(kMostPolygons / std::bit_ceil(std::min<std::size_t>(tiles, kModestTiles)));
}

Bounds boundsToBake(const Level& level, const BakeSettings& settings)
{
    Bounds bounds;
    for (const MeshPart& part : level.mesh.parts) {
        for (int i = part.firstTriangle; part.collides && i < part.firstTriangle + part.triangleCount; ++i)
            bounds.add(boundsOf(cornersOf(level.mesh, i)));
    }
    if (settings.bounds)
        bounds = {glm::max(bounds.min, settings.bounds->min), glm::min(bounds.max, settings.bounds->max)};
    return glm::any(glm::greaterThan(bounds.min, bounds.max)) ? Bounds() : bounds;
}

TileBaker::TileBaker(const Level& level, const BakeSettings& settings, AgentSize agent)
    : m_level(level)
    , m_settings(settings)
    , m_agent(settings.round(agent))
    , m_bounds(boundsToBake(level, settings))
    , m_lastTile(glm::clamp(glm::floor(flat(m_bounds.size()) / tileSize()), 0.0f, 1e9f))
    , m_leastUp(static_cast<float>(cosDegrees(settings.maxSlope)) - 1e-4f)
{
}

float TileBaker::tileSize() const
{
    return static_cast<float>(m_settings.tileCells) * m_settings.cellSize;
}

float TileBaker::border() const
{
    return m_agent.radius + 3 * m_settings.cellSize;
}

glm::ivec2 TileBaker::tileAt(Vec2 point) const
{
    return {glm::clamp((point - flat(m_bounds.min)) / tileSize(), Vec2(0), Vec2(m_lastTile))};
}

std::optional<TileBaker> TileBaker::coarser() const
{
    constexpr float kCoarseCell = 0.2f; // metres
    const int cells = std::max(1, voxelsIn(tileSize(), kCoarseCell));
    if (cells >= m_settings.tileCells)
        return std::nullopt;
    TileBaker coarse = *this;
    coarse.m_settings.tileCells = cells;
    coarse.m_settings.cellSize *= static_cast<float>(m_settings.tileCells) / static_cast<float>(cells);
    coarse.m_agent = coarse.m_settings.round(m_agent);
    return coarse;
}

rcConfig TileBaker::configFor(glm::ivec2 tile) const
{
    rcConfig config{};
    config.cs = m_settings.cellSize;
    config.ch = m_settings.cellHeight;
    config.walkableRadius = voxelsIn(m_agent.radius, config.cs);
    config.walkableHeight = std::max(3, voxelsIn(m_agent.height, config.ch));
    config.walkableClimb = static_cast<int>(m_settings.maxClimb / config.ch + 1e-3f);
    config.borderSize = voxelsIn(border(), config.cs);
    config.width = m_settings.tileCells + 2 * config.borderSize;
    config.maxEdgeLen = 60;
    config.maxSimplificationError = 1.1f;
    config.minRegionArea = 4; // An archer's perch may be this small.
    config.mergeRegionArea = 400;
    config.detailSampleDist = 6 * config.cs;
    config.detailSampleMaxError = config.ch;

    const Vec2 low = flat(m_bounds.min) + Vec2(tile) * tileSize() - border();
    // Half a voxel lower, so that floors at round heights fall in the middle of a voxel and not between two.
    const Vec3 min = atHeight(low, m_bounds.min.y - config.ch / 2);
    const Vec3 max = atHeight(low + tileSize() + 2 * border(), m_bounds.max.y + headroom());
    rcVcopy(config.bmin, &min.x);
    rcVcopy(config.bmax, &max.x);
    return config;
}

/// Tiles are whole squares, and are rasterised with headroom above the bounds.
void TileBaker::removeGroundBeyondBounds(rcHeightfield& field, const rcConfig& config, glm::ivec2 tile) const
{
    const Vec2 lastColumn = (flat(m_bounds.max) - Vec2(config.bmin[0], config.bmin[2])) / config.cs;
    const auto highest = static_cast<unsigned>(std::ceil((m_bounds.max.y - config.bmin[1]) / config.ch)) + 1;
    for (int z = 0; z < config.width; ++z) {
        for (int x = 0; x < config.width; ++x) {
            const glm::ivec2 column = glm::ivec2(x, z) - config.borderSize + tile * m_settings.tileCells;
            const bool isBeside = glm::any(glm::greaterThan(Vec2(x, z), lastColumn)) || column.x < 0 || column.y < 0;
            for (rcSpan* span = field.spans[x + z * config.width]; span; span = span->next) {
                if (isBeside || span->smax > highest)
                    span->area = RC_NULL_AREA;
            }
        }
    }
}

TileInput TileBaker::gather(const TileJob& job) const
{
    TileInput input{job.tile};
    input.facets.reserve(job.triangles.size());
    for (const int triangle : job.triangles) {
        const std::array corners = cornersOf(m_level.mesh, triangle);
        const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
        const float up = m_settings.twoSided ? std::abs(normal.y) : normal.y;
        input.facets.push_back({corners, up > m_leastUp * glm::length(normal)});
    }
    return input;
}

std::uint64_t TileBaker::keyOf(const TileInput& input) const
{
    const std::uint64_t facets = quickHash(std::as_bytes(std::span(input.facets)));
    return hashOf(m_settings, m_agent).addValue(m_bounds).addValue(input.tile).addValue(facets).value();
}

Result<BakedTile> TileBaker::bake(const TileInput& input) const
{
    constexpr float kLevel = 0.001f; // metres
    const Vec2 centre = flat(m_bounds.min) + (Vec2(input.tile) + 0.5f) * tileSize();
    const float half = tileSize() / 2 + border();
    const auto open = findOpenGround(input.facets, centre, 2 * half);
    if (!open || glm::any(glm::lessThan(atHeight(centre - half, open->lowest + kLevel), m_bounds.min))
        || glm::any(glm::greaterThan(atHeight(centre + half, open->highest - kLevel), m_bounds.max)))
        return bakeVoxels(input);
    if (open->highest - open->lowest < kLevel)
        return bakeLevelFloor(input.tile, open->highest);
    if (const std::optional<TileBaker> coarse = coarser()) {
        if (auto baked = coarse->bakeVoxels(input); baked && baked->isCovered)
            return baked;
    }
    return bakeVoxels(input);
}

/// The one square that the voxels would come to.
Result<BakedTile> TileBaker::bakeLevelFloor(glm::ivec2 tile, float height) const
{
    constexpr unsigned short kSide = 0x8000; // An edge on a side of the tile: -x, +z, +x and -z are 0 to 3.
    constexpr unsigned short kUnused = RC_MESH_NULL_IDX;
    const rcConfig config = configFor(tile);
    const auto y = static_cast<unsigned short>(std::ceil((height - config.bmin[1]) * (1 / config.ch)));
    const auto side = static_cast<unsigned short>(m_settings.tileCells);
    const std::array<unsigned short, 12> corners{0, y, side, side, y, side, side, y, 0, 0, y, 0};
    const std::array<unsigned short, 12> polygon{0,         1,         2,         3,     kUnused, kUnused,
                                                 kSide | 1, kSide | 2, kSide | 3, kSide, kUnused, kUnused};
    dtNavMeshCreateParams params{};
    params.verts = corners.data();
    params.vertCount = 4;
    params.polys = polygon.data();
    params.polyCount = 1;
    const float padding = static_cast<float>(config.borderSize) * config.cs;
    const Vec3 min(config.bmin[0] + padding, config.bmin[1] - config.ch / 2, config.bmin[2] + padding);
    const Vec3 max(config.bmax[0] - padding, config.bmax[1], config.bmax[2] - padding);
    rcVcopy(params.bmin, &min.x);
    rcVcopy(params.bmax, &max.x);
    Result<BakedTile> baked = toDetour(params, tile, m_settings, m_agent, true);
    if (baked)
        baked->isLevelFloor = true;
    return baked;
}

Result<BakedTile> TileBaker::bakeVoxels(const TileInput& input) const
{
    const auto& [tile, facets] = input;
    BakedTile baked;
    if (std::ranges::none_of(facets, &Facet::isWalkable))
        return baked;
    baked.passed = BakeStage::Slope;

    const rcConfig config = configFor(tile);
    rcContext context(false);
    const RecastPointer<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    bool ok = rcCreateHeightfield(&context, *solid, config.width, config.width, config.bmin, config.bmax, config.cs,
                                  config.ch);
    for (const auto& [corners, isWalkable] : facets) {
        ok = ok
            && rcRasterizeTriangle(&context, &corners[0].x, &corners[1].x, &corners[2].x,
                                   isWalkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid, config.walkableClimb);
    }
    if (!ok)
        return fail("it does not fit in memory");

    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    if (m_settings.bounds)
        removeGroundBeyondBounds(*solid, config, tile);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
    if (!hasWalkableSpan(*solid))
        return baked;
    baked.passed = BakeStage::Headroom;
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
    // Past this, Recast leaves the upper floors unconnected and still reports success.
    if (const int storeys = mostStoreysIn(*solid); storeys > RC_NOT_CONNECTED)
        return fail("it has {} floors above one another, and the limit is {}", storeys, RC_NOT_CONNECTED);

    const RecastPointer<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    if (!rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *solid, *open)
        || !rcErodeWalkableArea(&context, config.walkableRadius, *open))
        return fail("it does not fit in memory");
    if (!hasWalkableSpan(*open))
        return baked;

    auto polygons = polygonsOf(*open, config, Partition::Watershed).and_then([&](TilePolygons first) {
        return first.isFlawed ? polygonsOf(*open, config, Partition::Monotone) : std::move(first);
    });
    if (!polygons)
        return fail(polygons.error());
    const RecastPointer<rcPolyMesh>& mesh = polygons->mesh;
    if (mesh->npolys == 0)
        return baked;
    const RecastPointer<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!rcBuildPolyMeshDetail(&context, *mesh, *open, config.detailSampleDist, config.detailSampleMaxError, *detail))
        return fail("it has too many polygons");

    lowerToGround(*mesh, *detail);
    return toDetour(paramsOf(*mesh, *detail), tile, m_settings, m_agent, isCovered(*open, config.borderSize));
}

} // namespace garrison
