#include "core/bake/TileView.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

/// Takes a tile's arrays in the order in which they are stored.
class TileReader {
public:
    explicit TileReader(std::span<const std::byte> bytes)
        : m_rest(bytes)
    {
    }

    template <typename T>
    std::span<const T> take(int count)
    {
        static_assert(sizeof(T) % 4 == 0, "Detour pads each array to four bytes");
        m_fits = m_fits && count >= 0 && static_cast<std::size_t>(count) <= m_rest.size() / sizeof(T);
        const std::span items(reinterpret_cast<const T*>(m_rest.data()), m_fits ? static_cast<std::size_t>(count) : 0);
        m_rest = m_rest.subspan(items.size_bytes());
        return items;
    }

    bool tookExactlyAll() const { return m_fits && m_rest.empty(); }

private:
    std::span<const std::byte> m_rest;
    bool m_fits = true;
};

bool isNearby(Vec3 vertex)
{
    return glm::all(glm::lessThan(glm::abs(vertex), Vec3(1e7f)));
}

bool fitsTile(const dtPoly& polygon, const dtMeshHeader& header)
{
    if (polygon.vertCount < 3 || polygon.vertCount > DT_VERTS_PER_POLYGON || polygon.getType() != DT_POLYTYPE_GROUND)
        return false;
    for (int i = 0; i < polygon.vertCount; ++i) {
        if (polygon.verts[i] >= header.vertCount
            || (!(polygon.neis[i] & DT_EXT_LINK) && polygon.neis[i] > header.polyCount))
            return false;
    }
    return true;
}

bool fitsTile(const dtPolyDetail& detail, const dtPoly& polygon, std::size_t vertices,
              std::span<const TileView::Triangle> triangles)
{
    if (std::size_t{detail.vertBase} + detail.vertCount > vertices
        || std::size_t{detail.triBase} + detail.triCount > triangles.size())
        return false;
    const auto own = triangles.subspan(detail.triBase, detail.triCount);
    return std::ranges::all_of(own, [&](const TileView::Triangle& triangle) {
        return std::max({triangle[0], triangle[1], triangle[2]}) < polygon.vertCount + detail.vertCount;
    });
}

} // namespace

std::optional<TileView> viewTile(const std::vector<std::byte>& tile)
{
    constexpr int kFarthestTile = 1 << 20;
    TileReader reader(tile);
    const auto headers = reader.take<dtMeshHeader>(1);
    if (headers.empty())
        return std::nullopt;
    const dtMeshHeader& header = headers[0];
    const auto vertices = reader.take<Vec3>(header.vertCount);
    const auto polygons = reader.take<dtPoly>(header.polyCount);
    reader.take<dtLink>(header.maxLinkCount);
    const auto details = reader.take<dtPolyDetail>(header.detailMeshCount);
    const auto detailVertices = reader.take<Vec3>(header.detailVertCount);
    const auto triangles = reader.take<TileView::Triangle>(header.detailTriCount);
    const auto nodes = reader.take<dtBVNode>(header.bvNodeCount);

    bool sound = reader.tookExactlyAll() && header.offMeshConCount == 0 && header.maxLinkCount > 0 && header.layer == 0
        && std::min(header.x, header.y) >= 0 && std::max(header.x, header.y) < kFarthestTile
        && details.size() == polygons.size() && std::ranges::all_of(vertices, isNearby)
        && std::ranges::all_of(detailVertices, isNearby) && std::ranges::all_of(nodes, [&](const dtBVNode& node) {
                     return node.i < header.polyCount && node.i >= -header.bvNodeCount;
                 });
    for (std::size_t i = 0; sound && i < polygons.size(); ++i)
        sound = fitsTile(polygons[i], header) && fitsTile(details[i], polygons[i], detailVertices.size(), triangles);
    if (!sound)
        return std::nullopt;
    return TileView{{header.x, header.y}, vertices, polygons, details, detailVertices, triangles, nodes};
}

} // namespace garrison
