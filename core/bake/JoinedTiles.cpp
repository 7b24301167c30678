#include "core/bake/JoinedTiles.h"

#include "core/bake/TileBaker.h"
#include "core/bake/TileCheck.h"

#include <DetourNavMesh.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <map>
#include <utility>

namespace garrison {

namespace {

/// `index` counts the polygon's corners, and then the vertices that only its triangles have.
Vec3 vertexOf(const dtMeshTile& tile, int polygon, unsigned index)
{
    const dtPoly& source = tile.polys[polygon];
    const float* vertex = index < source.vertCount
        ? tile.verts + 3 * std::size_t{source.verts[index]}
        : tile.detailVerts + 3 * std::size_t{tile.detailMeshes[polygon].vertBase + index - source.vertCount};
    return {vertex[0], vertex[1], vertex[2]};
}

bool needsTriangles(const dtMeshTile& tile, int polygon)
{
    const unsigned vertices = tile.polys[polygon].vertCount + tile.detailMeshes[polygon].vertCount;
    for (unsigned i = 1; i < vertices; ++i) {
        if (vertexOf(tile, polygon, i).y != vertexOf(tile, polygon, 0).y)
            return true;
    }
    return false;
}

} // namespace

Result<JoinedTiles> JoinedTiles::create(const BakedNavMesh& baked)
{
    JoinedTiles joined;
    if (baked.tiles.empty()) {
        joined.m_mesh = NavMesh::empty(baked.agent, baked.whyEmpty);
        return joined;
    }
    if (const auto added = joined.addTiles(baked); !added)
        return fail(added.error());
    NavMeshData data{.agent = baked.agent};
    joined.readPolygons(data);
    joined.readJoins(data);
    joined.readLookupOrder(data);
    auto mesh = NavMesh::create(std::move(data));
    if (!mesh)
        return fail(mesh.error());
    joined.m_mesh = std::move(*mesh);
    return joined;
}

Result<> JoinedTiles::addTiles(const BakedNavMesh& baked)
{
    int mostPolygons = 1;
    for (const auto& tile : baked.tiles) {
        const auto polygons = checkTile(tile);
        if (!polygons)
            return fail("A navmesh tile is damaged.");
        mostPolygons = std::max(mostPolygons, *polygons);
    }
    const auto tiles = static_cast<unsigned>(baked.tiles.size());
    if (mostPolygons > mostPolygonsPerTile(tiles))
        return fail("The navmesh has {} tiles of up to {} polygons, which is more than Detour can number.", tiles,
                    mostPolygons);
    if (!(baked.tileSize > 0.1f && baked.tileSize < 1e4f && glm::length(baked.origin) < 1e7f))
        return fail("The navmesh's tile grid is damaged.");

    const dtNavMeshParams params{
        {baked.origin.x, 0, baked.origin.y}, baked.tileSize, baked.tileSize, static_cast<int>(tiles), mostPolygons};
    m_detour = std::make_shared<dtNavMesh>();
    if (dtStatusFailed(m_detour->init(&params)))
        return fail("The navmesh does not fit in memory.");
    for (const auto& tile : baked.tiles) {
        // Detour writes its links into the data, so it gets a copy.
        auto* data = static_cast<unsigned char*>(dtAlloc(tile.size(), DT_ALLOC_PERM));
        std::memcpy(data, tile.data(), tile.size());
        if (dtStatusFailed(m_detour->addTile(data, static_cast<int>(tile.size()), DT_TILE_FREE_DATA, 0, nullptr))) {
            dtFree(data);
            return fail("A navmesh tile is damaged.");
        }
    }
    return {};
}

void JoinedTiles::readPolygons(NavMeshData& data)
{
    using Bits = std::array<std::uint32_t, 3>;
    std::map<Bits, int> known;
    const auto indexOf = [&](Vec3 vertex) {
        const auto [entry, isNew] = known.try_emplace(std::bit_cast<Bits>(vertex), data.vertices.count());
        if (isNew)
            data.vertices.add(vertex);
        return entry->second;
    };
    m_polygonsByTile.setCount(m_detour->getMaxTiles());
    for (int t = 0; t < m_polygonsByTile.count(); ++t) {
        const dtMeshTile& tile = *detour()->getTile(t);
        m_polygonsByTile[t].fill(tile.header->polyCount, kNone);
        for (int p = 0; p < tile.header->polyCount; ++p) {
            if (tile.polys[p].flags == 0)
                continue;
            m_polygonsByTile[t][p] = m_references.add(m_detour->getPolyRefBase(&tile) | static_cast<unsigned>(p));
            data.cornerCounts.add(tile.polys[p].vertCount);
            // Detour winds its polygons the other way.
            for (unsigned i = tile.polys[p].vertCount; i > 0; --i)
                data.corners.add(indexOf(vertexOf(tile, p, i - 1)));

            const dtPolyDetail& detail = tile.detailMeshes[p];
            const int triangles = needsTriangles(tile, p) ? detail.triCount : 0;
            data.triangleCounts.add(triangles);
            const unsigned char* indices = tile.detailTris + 4 * std::size_t{detail.triBase};
            for (int i = 0; i < 3 * triangles; ++i)
                data.triangles.add(indexOf(vertexOf(tile, p, indices[i / 3 * 4 + i % 3])));
        }
    }
}

/// From both sides: Detour links an edge to at most four polygons, so a pair may be linked from one side only.
void JoinedTiles::readJoins(NavMeshData& data) const
{
    constexpr unsigned char kWithinTile = 0xff;
    for (int from = 0; from < m_references.count(); ++from) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        m_detour->getTileAndPolyByRefUnsafe(m_references[from], &tile, &polygon);
        const int corners = polygon->vertCount;
        for (unsigned l = polygon->firstLink; l != DT_NULL_LINK; l = tile->links[l].next) {
            const dtLink& link = tile->links[l];
            const int to = m_polygonsByTile[static_cast<int>(m_detour->decodePolyIdTile(link.ref))]
                                           [static_cast<int>(m_detour->decodePolyIdPoly(link.ref))];
            if (to != kNone && to != from)
                data.joins.add({from, (2 * corners - 2 - link.edge) % corners, to, link.side != kWithinTile});
        }
    }
}

/// That of the leaves of each tile's tree, as in Detour's own queries. A tree may end in a spare leaf, which repeats
/// one.
void JoinedTiles::readLookupOrder(NavMeshData& data) const
{
    for (int t = 0; t < m_polygonsByTile.count(); ++t) {
        const dtMeshTile& tile = *detour()->getTile(t);
        Array<int> waiting = m_polygonsByTile[t];
        for (const dtBVNode& node : std::span(tile.bvTree, static_cast<std::size_t>(tile.header->bvNodeCount))) {
            if (node.i >= 0 && waiting[node.i] != kNone)
                data.lookupOrder.add(std::exchange(waiting[node.i], kNone));
        }
    }
}

std::pair<int, int> JoinedTiles::placeOf(int polygon) const
{
    return {m_detour->decodePolyIdTile(m_references[polygon]), m_detour->decodePolyIdPoly(m_references[polygon])};
}

} // namespace garrison
