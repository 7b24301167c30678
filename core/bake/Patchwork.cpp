#include "core/bake/Patchwork.h"

#include "core/bake/TileBaker.h"
#include "core/base/Random.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

namespace garrison {

namespace {

/// `index` counts the polygon's corners, and then the vertices that only its triangles have.
Vec3 vertexOf(const TileView& tile, std::size_t polygon, unsigned index)
{
    const dtPoly& source = tile.polygons[polygon];
    return index < source.vertCount ? tile.vertices[source.verts[index]]
                                    : tile.detailVertices[tile.details[polygon].vertBase + index - source.vertCount];
}

bool needsTriangles(const TileView& tile, std::size_t polygon)
{
    const unsigned vertices = tile.polygons[polygon].vertCount + tile.details[polygon].vertCount;
    for (unsigned i = 1; i < vertices; ++i) {
        if (vertexOf(tile, polygon, i).y != vertexOf(tile, polygon, 0).y)
            return true;
    }
    return false;
}

/// Lists each vertex once, in the order in which they are first asked for.
class VertexNumbers {
public:
    VertexNumbers(Array<Vec3>& vertices, std::size_t most)
        : m_vertices(vertices)
        , m_slots(std::bit_ceil(2 * most + 1), kNone)
    {
    }

    int of(Vec3 vertex)
    {
        using Bits = std::array<std::uint32_t, 3>;
        const auto bits = std::bit_cast<Bits>(vertex);
        for (std::uint64_t at = mixBits(mixBits(std::uint64_t{bits[0]} << 32 | bits[2]) + bits[1]);; ++at) {
            int& slot = m_slots[at & (m_slots.size() - 1)];
            if (slot == kNone)
                slot = m_vertices.add(vertex);
            if (std::bit_cast<Bits>(m_vertices[slot]) == bits)
                return slot;
        }
    }

private:
    Array<Vec3>& m_vertices;
    std::vector<int> m_slots; ///< A hash table that is never more than half full.
};

/// A square of tiles that Detour joins in one go.
struct TileBlock {
    Array<int> own;
    Array<int> withNeighbours;
};

Array<TileBlock> blocksOf(const Array<TileView>& tiles)
{
    // With their neighbours, blocks of 30 tiles a side leave a tile 4,096 polygons, and blocks of 6 leave it 65,536.
    const auto isCrowded = [](const TileView& tile) { return tile.polygons.size() > kDetourReferences / 1024; };
    const int side = std::ranges::any_of(tiles, isCrowded) ? 6 : 30;
    Array<TileBlock> blocks;
    std::map<std::pair<int, int>, int> places;
    const auto blockAt = [&](glm::ivec2 place) -> TileBlock& {
        const auto [entry, isNew] = places.try_emplace({place.x, place.y}, blocks.count());
        return blocks[isNew ? blocks.add({}) : entry->second];
    };
    for (int i = 0; i < tiles.count(); ++i) {
        const glm::ivec2 home = tiles[i].place / side;
        TileBlock& block = blockAt(home);
        block.own.add(i);
        block.withNeighbours.add(i);
        for (const glm::ivec2 step : {glm::ivec2(-1, 0), {1, 0}, {0, -1}, {0, 1}}) {
            if (const glm::ivec2 beside = (tiles[i].place + step) / side; beside != home)
                blockAt(beside).withNeighbours.add(i);
        }
    }
    return blocks;
}

} // namespace

Result<Patchwork> Patchwork::create(const BakedNavMesh& baked, const ParallelFor& parallelFor)
{
    if (!(baked.tileSize > 0.1f && baked.tileSize < 1e4f && glm::length(baked.origin) < 1e7f))
        return fail("The navmesh's tile grid is damaged.");
    Patchwork patchwork;
    patchwork.m_agent = baked.agent;
    patchwork.m_tiles.reserve(baked.tiles.size());
    for (const auto& bytes : baked.tiles) {
        const std::optional<TileView> tile = viewTile(bytes);
        if (!tile)
            return fail("A navmesh tile is damaged.");
        patchwork.m_tiles.add(*tile);
    }
    if (const Result<> linked = patchwork.link(baked, parallelFor); !linked)
        return fail(linked.error());
    return patchwork;
}

Result<> Patchwork::link(const BakedNavMesh& baked, const ParallelFor& parallelFor)
{
    const Array<TileBlock> blocks = blocksOf(m_tiles);
    Array<Result<>> results(blocks.size());
    m_links.setCount(m_tiles.count());
    forAll(parallelFor, blocks.count(), [&](int i) {
        results[i] = JoinedTiles::ofSome(baked, blocks[i].withNeighbours).map([&](const JoinedTiles& joined) {
            for (const int tile : blocks[i].own)
                m_links[tile] = joined.linksOf(tile);
        });
    });
    const auto failed = std::ranges::find_if(results, std::logical_not());
    return failed == results.end() ? Result<>() : *failed;
}

Result<std::shared_ptr<const NavMesh>> Patchwork::mesh() const
{
    NavMeshData data{.agent = m_agent};
    Numbers numbers = readPolygons(data);
    readJoins(data, numbers);
    readLookupOrder(data, std::move(numbers));
    return NavMesh::create(std::move(data));
}

Patchwork::Numbers Patchwork::readPolygons(NavMeshData& data) const
{
    std::size_t most = 0;
    for (const TileView& tile : m_tiles)
        most += tile.vertices.size() + tile.detailVertices.size();
    VertexNumbers vertices(data.vertices, most);
    Array<int> known; // The numbers of one polygon's vertices, which its triangles use many times.
    Numbers numbers(m_tiles.size());
    for (int t = 0; t < m_tiles.count(); ++t) {
        const TileView& tile = m_tiles[t];
        numbers[t].reserve(tile.polygons.size());
        for (std::size_t p = 0; p < tile.polygons.size(); ++p) {
            const dtPoly& polygon = tile.polygons[p];
            numbers[t].add(polygon.flags == 0 ? kNone : data.cornerCounts.add(polygon.vertCount));
            if (polygon.flags == 0)
                continue;
            const dtPolyDetail& detail = tile.details[p];
            known.fill(polygon.vertCount + detail.vertCount, kNone);
            const auto numberOf = [&](unsigned index) {
                int& number = known[static_cast<int>(index)];
                return number = number == kNone ? vertices.of(vertexOf(tile, p, index)) : number;
            };
            // Detour winds its polygons the other way.
            for (unsigned i = polygon.vertCount; i > 0; --i)
                data.corners.add(numberOf(i - 1));

            const auto triangles =
                tile.triangles.subspan(detail.triBase, needsTriangles(tile, p) ? detail.triCount : 0);
            data.triangleCounts.add(static_cast<int>(triangles.size()));
            for (const TileView::Triangle& triangle : triangles) {
                for (std::size_t i = 0; i < 3; ++i)
                    data.triangles.add(numberOf(triangle[i]));
            }
        }
    }
    return numbers;
}

/// From both sides: Detour links an edge to at most four polygons, so a pair may be linked from one side only.
void Patchwork::readJoins(NavMeshData& data, const Numbers& numbers) const
{
    for (int tile = 0; tile < m_tiles.count(); ++tile) {
        for (const TileLink& link : m_links[tile]) {
            const int from = numbers[tile][link.polygon];
            const int to = numbers[link.toTile][link.toPolygon];
            if (from == kNone || to == kNone || from == to)
                continue;
            const int corners = data.cornerCounts[from];
            data.joins.add({from, (2 * corners - 2 - link.edge) % corners, to, link.isBetweenTiles});
        }
    }
}

/// That of the leaves of each tile's tree, as in Detour's own queries. A tree may end in a spare leaf, which repeats
/// one.
void Patchwork::readLookupOrder(NavMeshData& data, Numbers waiting) const
{
    for (int tile = 0; tile < m_tiles.count(); ++tile) {
        for (const dtBVNode& node : m_tiles[tile].nodes) {
            if (node.i >= 0 && waiting[tile][node.i] != kNone)
                data.lookupOrder.add(std::exchange(waiting[tile][node.i], kNone));
        }
    }
}

} // namespace garrison
