#include "core/nav/TileBaker.h"

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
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

Result<std::vector<std::byte>> toDetour(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail, glm::ivec2 tile,
                                        AgentSize agent, float climb)
{
    std::fill_n(mesh.flags, mesh.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyAreas = mesh.areas;
    params.polyFlags = mesh.flags;
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = agent.height;
    params.walkableRadius = agent.radius;
    params.walkableClimb = climb;
    params.tileX = tile.x;
    params.tileY = tile.y;
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    params.cs = mesh.cs;
    params.ch = mesh.ch;
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size))
        return fail("it has too many vertices");
    const std::unique_ptr<void, void (*)(void*)> owner(data, dtFree);
    const auto bytes = std::as_bytes(std::span(data, static_cast<std::size_t>(size)));
    return std::vector(bytes.begin(), bytes.end());
}

/// Recast puts a floor at the top of its voxel, and the detail mesh a voxel above that. This takes both back out.
void lowerToGround(rcPolyMesh& mesh, rcPolyMeshDetail& detail)
{
    mesh.bmin[1] -= mesh.ch / 2;
    for (int i = 0; i < detail.nverts; ++i)
        detail.verts[3 * i + 1] -= 1.5f * mesh.ch;
}

} // namespace

Bounds boundsToBake(const Level& level, const BakeSettings& settings)
{
    Bounds bounds;
    for (const int triangle : level.mesh.trianglesWhere(&MeshPart::collides)) {
        for (int i = 0; i < 3; ++i)
            bounds.add(level.mesh.corner(triangle, i));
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

bool TileBaker::isWalkable(int triangle) const
{
    const Vec3 normal = m_level.mesh.areaNormal(triangle);
    return (m_settings.twoSided ? std::abs(normal.y) : normal.y) > m_leastUp * glm::length(normal);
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

Result<BakedTile> TileBaker::bake(glm::ivec2 tile, std::span<const int> triangles) const
{
    const rcConfig config = configFor(tile);
    rcContext context(false);
    BakedTile baked;

    const RecastPointer<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    bool ok = rcCreateHeightfield(&context, *solid, config.width, config.width, config.bmin, config.bmax, config.cs,
                                  config.ch);
    for (const int triangle : triangles) {
        Vec3 corners[3];
        for (int i = 0; i < 3; ++i)
            corners[i] = m_level.mesh.corner(triangle, i);
        const bool walkable = isWalkable(triangle);
        baked.passed = walkable ? BakeStage::Slope : baked.passed;
        ok = ok
            && rcRasterizeTriangle(&context, &corners[0].x, &corners[1].x, &corners[2].x,
                                   walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, *solid, config.walkableClimb);
    }
    if (!ok)
        return fail("it does not fit in memory");
    if (baked.passed == BakeStage::Nothing)
        return baked;

    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    if (m_settings.bounds)
        removeGroundBeyondBounds(*solid, config, tile);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
    if (rcGetHeightFieldSpanCount(&context, *solid) == 0)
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

    const RecastPointer<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const RecastPointer<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const RecastPointer<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!rcBuildDistanceField(&context, *open)
        || !rcBuildRegions(&context, *open, config.borderSize, config.minRegionArea, config.mergeRegionArea)
        || !rcBuildContours(&context, *open, config.maxSimplificationError, config.maxEdgeLen, *contours))
        return fail("it has too many separate pieces of ground");
    if (contours->nconts == 0)
        return baked;
    if (!rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh)
        || !rcBuildPolyMeshDetail(&context, *mesh, *open, config.detailSampleDist, config.detailSampleMaxError,
                                  *detail))
        return fail("it has too many polygons");
    if (mesh->npolys == 0)
        return baked;

    baked.passed = BakeStage::Radius;
    baked.polygons = mesh->npolys;
    lowerToGround(*mesh, *detail);
    return toDetour(*mesh, *detail, tile, m_agent, m_settings.maxClimb).map([&](std::vector<std::byte> data) {
        baked.data = std::move(data);
        return std::move(baked);
    });
}

} // namespace garrison
