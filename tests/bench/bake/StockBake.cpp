#include "tests/bench/bake/StockBake.h"

#include <DetourAlloc.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <map>
#include <memory>

namespace garrison::bench {

namespace {

constexpr float kCell = 0.2f;
constexpr float kCellHeight = 0.1f;
constexpr int kTileCells = 48;
constexpr int kRadiusCells = 2;
constexpr int kBorderCells = kRadiusCells + 3;
constexpr int kHeightCells = 18;
constexpr int kClimbCells = 4;

template <typename T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*))
{
    return {pointer, release};
}

void makeDetourTile(const rcPolyMesh& mesh, const rcPolyMeshDetail& detail)
{
    dtNavMeshCreateParams params{.verts = mesh.verts,
                                 .vertCount = mesh.nverts,
                                 .polys = mesh.polys,
                                 .polyFlags = mesh.flags,
                                 .polyAreas = mesh.areas,
                                 .polyCount = mesh.npolys,
                                 .nvp = mesh.nvp,
                                 .detailMeshes = detail.meshes,
                                 .detailVerts = detail.verts,
                                 .detailVertsCount = detail.nverts,
                                 .detailTris = detail.tris,
                                 .detailTriCount = detail.ntris,
                                 .cs = kCell,
                                 .ch = kCellHeight,
                                 .buildBvTree = true};
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    dtCreateNavMeshData(&params, &data, &size);
    dtFree(data);
}

int bakeStockTile(const Mesh& mesh, const Array<glm::ivec3>& triangles, const Bounds& box)
{
    constexpr int kWidth = kTileCells + 2 * kBorderCells;
    rcContext context(false);
    const float* vertices = &mesh.vertices[0].x;
    std::vector<unsigned char> areas(triangles.size());
    rcMarkWalkableTriangles(&context, 45, vertices, mesh.vertices.count(), &triangles[0].x, triangles.count(),
                            areas.data());

    const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
    rcCreateHeightfield(&context, *solid, kWidth, kWidth, &box.min.x, &box.max.x, kCell, kCellHeight);
    rcRasterizeTriangles(&context, vertices, mesh.vertices.count(), &triangles[0].x, areas.data(), triangles.count(),
                         *solid, kClimbCells);
    rcFilterLowHangingWalkableObstacles(&context, kClimbCells, *solid);
    rcFilterLedgeSpans(&context, kHeightCells, kClimbCells, *solid);
    rcFilterWalkableLowHeightSpans(&context, kHeightCells, *solid);

    const auto open = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    rcBuildCompactHeightfield(&context, kHeightCells, kClimbCells, *solid, *open);
    rcErodeWalkableArea(&context, kRadiusCells, *open);
    rcBuildDistanceField(&context, *open);
    rcBuildRegions(&context, *open, kBorderCells, 64, 400);
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    rcBuildContours(&context, *open, 1.3f, 60, *contours);
    if (contours->nconts == 0)
        return 0;

    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rcBuildPolyMesh(&context, *contours, 6, *polygons);
    rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * kCell, kCellHeight, *detail);
    makeDetourTile(*polygons, *detail);
    return polygons->npolys;
}

} // namespace

int stockBake(const Level& level)
{
    constexpr float kTile = kTileCells * kCell;
    constexpr float kBorder = kBorderCells * kCell;
    const Vec2 origin = flat(level.bounds.min);
    std::map<std::pair<int, int>, Array<glm::ivec3>> tiles;
    for (const glm::ivec3 triangle : level.mesh.triangles) {
        Bounds box;
        for (int i = 0; i < 3; ++i)
            box.add(level.mesh.vertices[triangle[i]]);
        const glm::ivec2 low((flat(box.min) - origin - kBorder) / kTile);
        const glm::ivec2 high((flat(box.max) - origin + kBorder) / kTile);
        for (int z = low.y; z <= high.y; ++z) {
            for (int x = low.x; x <= high.x; ++x)
                tiles[{x, z}].push_back(triangle);
        }
    }
    int polygons = 0;
    for (const auto& [tile, triangles] : tiles) {
        const Vec2 low = origin + Vec2(tile.first, tile.second) * kTile - kBorder;
        polygons +=
            bakeStockTile(level.mesh, triangles,
                          {atHeight(low, level.bounds.min.y), atHeight(low + kTile + 2 * kBorder, level.bounds.max.y)});
    }
    return polygons;
}

} // namespace garrison::bench
