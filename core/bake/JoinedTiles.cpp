#include "core/bake/JoinedTiles.h"

#include <DetourNavMesh.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

namespace garrison {

Result<JoinedTiles> JoinedTiles::create(const BakedNavMesh& baked)
{
    Array<int> all(baked.tiles.size());
    std::iota(all.begin(), all.end(), 0);
    return ofSome(baked, all);
}

Result<JoinedTiles> JoinedTiles::ofSome(const BakedNavMesh& baked, const Array<int>& tiles)
{
    int mostPolygons = 1;
    for (const int tile : tiles) {
        dtMeshHeader header{};
        std::memcpy(&header, baked.tiles[static_cast<std::size_t>(tile)].data(), sizeof header);
        mostPolygons = std::max(mostPolygons, header.polyCount);
    }
    if (mostPolygons > static_cast<int>(kDetourReferences / std::bit_ceil(tiles.size())))
        return fail("The navmesh has a tile of {} polygons, which is more than Detour can number.", mostPolygons);

    const dtNavMeshParams params{
        {baked.origin.x, 0, baked.origin.y}, baked.tileSize, baked.tileSize, tiles.count(), mostPolygons};
    JoinedTiles joined;
    joined.m_tiles = tiles;
    joined.m_detour = std::make_shared<dtNavMesh>();
    if (dtStatusFailed(joined.m_detour->init(&params)))
        return fail("The navmesh does not fit in memory.");
    for (const int tile : tiles) {
        // Detour writes its links into the data, so it gets a copy.
        const std::vector<std::byte>& bytes = baked.tiles[static_cast<std::size_t>(tile)];
        auto* data = static_cast<unsigned char*>(dtAlloc(bytes.size(), DT_ALLOC_PERM));
        std::memcpy(data, bytes.data(), bytes.size());
        if (dtStatusFailed(
                joined.m_detour->addTile(data, static_cast<int>(bytes.size()), DT_TILE_FREE_DATA, 0, nullptr))) {
            dtFree(data);
            return fail("A navmesh tile is damaged.");
        }
    }
    return joined;
}

Array<TileLink> JoinedTiles::linksOf(int tile) const
{
    constexpr unsigned char kWithinTile = 0xff;
    const auto slot = static_cast<int>(std::ranges::lower_bound(m_tiles, tile) - m_tiles.begin());
    const dtMeshTile& joined = *detour()->getTile(slot);
    Array<TileLink> links;
    links.reserve(4 * static_cast<std::size_t>(joined.header->polyCount));
    for (int polygon = 0; polygon < joined.header->polyCount; ++polygon) {
        for (unsigned i = joined.polys[polygon].firstLink; i != DT_NULL_LINK; i = joined.links[i].next) {
            const dtLink& link = joined.links[i];
            links.add({polygon, link.edge, m_tiles[static_cast<int>(m_detour->decodePolyIdTile(link.ref))],
                       static_cast<int>(m_detour->decodePolyIdPoly(link.ref)), link.side != kWithinTile});
        }
    }
    return links;
}

} // namespace garrison
