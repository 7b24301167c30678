#include "core/nav/NavMesh.h"

#include "core/nav/TileBaker.h"
#include "core/nav/TileCheck.h"

#include <DetourCommon.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cstring>

namespace garrison {

namespace {

Vec3 vertexAt(const float* vertices, unsigned index)
{
    const float* vertex = vertices + 3 * std::size_t{index};
    return {vertex[0], vertex[1], vertex[2]};
}

/// The polygon's height if all of it is level.
float flatHeightOf(const dtMeshTile& tile, int index)
{
    const dtPoly& polygon = tile.polys[index];
    const dtPolyDetail& detail = tile.detailMeshes[index];
    Bounds bounds;
    for (int i = 0; i < polygon.vertCount; ++i)
        bounds.add(vertexAt(tile.verts, polygon.verts[i]));
    for (unsigned i = 0; i < detail.vertCount; ++i)
        bounds.add(vertexAt(tile.detailVerts, detail.vertBase + i));
    return bounds.size().y < 0.001f ? bounds.min.y : kInfinity;
}

Vec2 outwardOf(Vec2 right, Vec2 left)
{
    return directionOr({left.y - right.y, right.x - left.x}, {0, 0});
}

/// Where the edges of two tiles meet, they overlap only in part. Cuts the portal down to what `other` shares.
bool clipToNeighbour(Portal& portal, std::span<const Corner> other)
{
    constexpr float kOnEdge = 0.011f; // Detour's own tolerance, in metres.
    float low = 1;
    float high = 0;
    for (const Corner& corner : other) {
        if (std::abs(glm::dot(corner.position - portal.right, portal.outward)) < kOnEdge) {
            const float along = nearestFraction(corner.position, portal.right, portal.left);
            low = std::min(low, along);
            high = std::max(high, along);
        }
    }
    const Vec2 start = portal.right;
    portal.right = glm::mix(start, portal.left, low);
    portal.left = glm::mix(start, portal.left, high);
    return low < high;
}

} // namespace

NavMesh::NavMesh() = default;
NavMesh::~NavMesh() = default;

Result<std::shared_ptr<const NavMesh>> NavMesh::create(BakedNavMesh baked)
{
    auto mesh = std::make_shared<NavMesh>();
    mesh->m_baked = std::move(baked);
    if (mesh->m_baked.tiles.empty())
        return mesh;
    if (const auto added = mesh->addTiles(); !added)
        return fail(added.error());
    mesh->readPolygons();
    mesh->readPortals();
    return mesh;
}

std::shared_ptr<const NavMesh> NavMesh::empty(AgentSize agent)
{
    return *create({.agent = agent});
}

Result<> NavMesh::addTiles()
{
    int mostPolygons = 1;
    for (const auto& tile : m_baked.tiles) {
        const auto polygons = checkTile(tile);
        if (!polygons)
            return fail("A navmesh tile is damaged.");
        mostPolygons = std::max(mostPolygons, *polygons);
    }
    const auto tiles = static_cast<unsigned>(m_baked.tiles.size());
    if (mostPolygons > mostPolygonsPerTile(tiles))
        return fail("The navmesh has {} tiles of up to {} polygons, which is more than Detour can number.", tiles,
                    mostPolygons);
    if (!(m_baked.tileSize > 0.1f && m_baked.tileSize < 1e4f && glm::length(m_baked.origin) < 1e7f))
        return fail("The navmesh's tile grid is damaged.");

    const dtNavMeshParams params{{m_baked.origin.x, 0, m_baked.origin.y},
                                 m_baked.tileSize,
                                 m_baked.tileSize,
                                 static_cast<int>(tiles),
                                 mostPolygons};
    m_detour = std::make_unique<dtNavMesh>();
    m_query = std::make_unique<dtNavMeshQuery>();
    // Nothing here searches with Detour, so the query needs no nodes to speak of and is safe to share.
    if (dtStatusFailed(m_detour->init(&params)) || dtStatusFailed(m_query->init(m_detour.get(), 8)))
        return fail("The navmesh does not fit in memory.");
    for (const auto& tile : m_baked.tiles) {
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

void NavMesh::readPolygons()
{
    m_polygonsByTile.setCount(m_detour->getMaxTiles());
    for (int t = 0; t < m_polygonsByTile.count(); ++t) {
        const dtMeshTile& tile = *detour()->getTile(t);
        m_polygonsByTile[t].fill(tile.header->polyCount, kNone);
        for (int p = 0; p < tile.header->polyCount; ++p) {
            const dtPoly& polygon = tile.polys[p];
            if (polygon.flags == 0)
                continue;
            // Detour winds its polygons the other way.
            Array<Corner> corners;
            for (int i = polygon.vertCount - 1; i >= 0; --i) {
                const Vec3 vertex = vertexAt(tile.verts, polygon.verts[i]);
                const Vec3 next = vertexAt(tile.verts, polygon.verts[(i + polygon.vertCount - 1) % polygon.vertCount]);
                corners.push_back({flat(vertex), outwardOf(flat(vertex), flat(next))});
                m_bounds.add(vertex);
            }
            const int cell = m_map.cells.add({.polygon = m_map.cells.count(), .flatHeight = flatHeightOf(tile, p)});
            m_map.setCorners(cell, corners);
            m_polygonsByTile[t][p] = cell;
            m_references.push_back(m_detour->getPolyRefBase(&tile) | static_cast<unsigned>(p));
        }
    }
}

void NavMesh::readPortals()
{
    Array<Array<int>> portalsByCell(m_map.cells.size());
    for (int cell = 0; cell < polygonCount(); ++cell) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        m_detour->getTileAndPolyByRefUnsafe(m_references[cell], &tile, &polygon);
        for (unsigned l = polygon->firstLink; l != DT_NULL_LINK; l = tile->links[l].next) {
            const dtLink& link = tile->links[l];
            const int other = polygonAt(link.ref);
            // Detour links an edge to at most four polygons, so a pair may be linked from one side only.
            const auto joins = [&](int portal) { return m_map.portals[portal].from == other; };
            if (other == kNone || other == cell || std::ranges::any_of(portalsByCell[cell], joins))
                continue;
            const Vec2 left = flat(vertexAt(tile->verts, polygon->verts[link.edge]));
            const Vec2 right = flat(vertexAt(tile->verts, polygon->verts[(link.edge + 1) % polygon->vertCount]));
            Portal portal{left, right, outwardOf(right, left), cell, other};
            if (link.side != 0xff && !clipToNeighbour(portal, m_map.cornersOf(other)))
                continue;
            const int index = m_map.portals.add(portal);
            portalsByCell[cell].push_back(index);
            portalsByCell[other].push_back(index);
        }
    }
    for (int cell = 0; cell < polygonCount(); ++cell)
        m_map.setPortals(cell, portalsByCell[cell]);
}

int NavMesh::polygonAt(unsigned reference) const
{
    return m_polygonsByTile[static_cast<int>(m_detour->decodePolyIdTile(reference))]
                           [static_cast<int>(m_detour->decodePolyIdPoly(reference))];
}

std::pair<int, int> NavMesh::placeOf(int polygon) const
{
    return {m_detour->decodePolyIdTile(m_references[polygon]), m_detour->decodePolyIdPoly(m_references[polygon])};
}

double NavMesh::area() const
{
    double sum = 0;
    for (int cell = 0; cell < polygonCount(); ++cell)
        sum += m_map.areaOf(cell);
    return sum;
}

float NavMesh::heightOn(int polygon, Vec2 point) const
{
    const dtMeshTile* tile = nullptr;
    const dtPoly* source = nullptr;
    m_detour->getTileAndPolyByRefUnsafe(m_references[polygon], &tile, &source);
    // Walkers hug edges, where rounding can put a point outside every detail triangle.
    const Vec2 inside = glm::mix(m_map.clampInto(polygon, point), middleOf(m_map.cornersOf(polygon)), 0.002f);
    const Vec3 probe = atHeight(inside, vertexAt(tile->verts, source->verts[0]).y);
    const dtPolyDetail& detail = tile->detailMeshes[source - tile->polys];
    for (unsigned t = 0; t < detail.triCount; ++t) {
        const unsigned char* indices = tile->detailTris + 4 * std::size_t{detail.triBase + t};
        const auto vertex = [&](std::size_t index) {
            return index < source->vertCount ? tile->verts + 3 * std::size_t{source->verts[index]}
                                             : tile->detailVerts + 3 * (detail.vertBase + index - source->vertCount);
        };
        if (float height = 0;
            dtClosestHeightPointTriangle(&probe.x, vertex(indices[0]), vertex(indices[1]), vertex(indices[2]), height))
            return height;
    }
    Vec3 nearest = probe;
    for (int i = 0; i < source->vertCount; ++i) {
        const Vec3 from = vertexAt(tile->verts, source->verts[i]);
        const Vec3 to = vertexAt(tile->verts, source->verts[(i + 1) % source->vertCount]);
        const Vec3 onEdge = glm::mix(from, to, nearestFraction(point, flat(from), flat(to)));
        if (i == 0 || lengthSquared(flat(onEdge) - point) < lengthSquared(flat(nearest) - point))
            nearest = onEdge;
    }
    return nearest.y;
}

void NavMesh::findPolygons(const Bounds& bounds, Array<int>& found) const
{
    struct Collector : dtPolyQuery {
        void process(const dtMeshTile*, dtPoly**, dtPolyRef* references, int count) override
        {
            for (int i = 0; i < count; ++i)
                found->push_back(mesh->polygonAt(references[i]));
        }
        const NavMesh* mesh = nullptr;
        Array<int>* found = nullptr;
    };

    found.clear();
    // Detour visits every tile coordinate in the box, whether or not there is a tile.
    const Vec2 low = glm::max(flat(bounds.min), flat(m_bounds.min));
    const Vec2 high = glm::min(flat(bounds.max), flat(m_bounds.max));
    if (!(low.x <= high.x && low.y <= high.y))
        return;
    static const dtQueryFilter filter;
    const Bounds box{atHeight(low, bounds.min.y), atHeight(high, bounds.max.y)};
    const Vec3 centre = box.centre();
    const Vec3 half = box.size() * 0.5f;
    Collector collector;
    collector.mesh = this;
    collector.found = &found;
    m_query->queryPolygons(&centre.x, &half.x, &filter, &collector);
}

} // namespace garrison
