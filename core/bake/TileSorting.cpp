#include "core/bake/TileBaker.h"

#include <array>

namespace garrison {

/// The least and greatest X of the part of a triangle that lies between two values of Z. They are the wrong way round
/// if there is no such part.
static std::pair<float, float> widthBetween(const std::array<Vec3, 3>& corners, float low, float high)
{
    std::pair width(kInfinity, -kInfinity);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 from = corners[i];
        const Vec3 to = corners[(i + 1) % corners.size()];
        if (std::max(from.z, to.z) < low || std::min(from.z, to.z) > high)
            continue;
        for (const Vec3 end : {from, to}) {
            const float z = std::clamp(end.z, low, high);
            const float x = z == end.z ? end.x : glm::mix(from.x, to.x, (z - from.z) / (to.z - from.z));
            width = {std::min(width.first, x), std::max(width.second, x)};
        }
    }
    return width;
}

void TileBaker::listTilesOf(int triangle, Array<std::pair<int, int>>& list) const
{
    constexpr float kSlack = 0.1f; // metres: well over any rounding
    const std::array corners = cornersOf(m_level.mesh, triangle);
    const auto [min, max] = boundsOf(corners);
    if (glm::any(glm::lessThan(max, m_bounds.min)) || glm::any(glm::greaterThan(min, raised(m_bounds.max, headroom()))))
        return;
    glm::ivec2 low = tileAt(flat(min) - border());
    glm::ivec2 high = tileAt(flat(max) + border());
    const glm::ivec2 grid = m_lastTile + 1;
    // A long road at an angle touches few of the tiles in its box. Recast smears a triangle that misses a tile onto
    // its border, though, which can move the polygons. So a modest level keeps its boxes, and its navmesh.
    const bool isTrimmed = grid.x * grid.y > kModestTiles && low.y < high.y;
    const float reach = border() + kSlack;
    for (int z = low.y; z <= high.y; ++z) {
        if (isTrimmed) {
            const float start = m_bounds.min.z + static_cast<float>(z) * tileSize();
            const auto [left, right] = widthBetween(corners, start - reach, start + tileSize() + reach);
            if (left > right)
                continue;
            low.x = tileAt({left - reach, start}).x;
            high.x = tileAt({right + reach, start}).x;
        }
        for (int x = low.x; x <= high.x; ++x)
            list.emplace_back(z * grid.x + x, triangle);
    }
}

Array<TileJob> TileBaker::sortIntoTiles(const ParallelFor& parallelFor) const
{
    // Working out each triangle's tiles is the slow part, so it is done in batches that are then joined in order.
    constexpr int kBatch = 1 << 15;
    const Array<int> triangles = m_level.mesh.trianglesWhere(&MeshPart::collides);
    Array<Array<std::pair<int, int>>> batches(triangles.size() / kBatch + 1);
    forAll(parallelFor, batches.count(), [&](int batch) {
        // Its own until it is full, since threads that grow neighbouring arrays fight over a cache line.
        Array<std::pair<int, int>> list;
        for (int next = batch * kBatch; next < std::min((batch + 1) * kBatch, triangles.count()); ++next)
            listTilesOf(triangles[next], list);
        batches[batch] = std::move(list);
    });

    const glm::ivec2 grid = m_lastTile + 1;
    Array<int> counts;
    counts.fill(grid.x * grid.y, 0);
    for (const auto& batch : batches) {
        for (const auto& [tile, triangle] : batch)
            ++counts[tile];
    }
    Array<TileJob> jobs;
    Array<int> jobOf(counts.size());
    for (int tile = 0; tile < counts.count(); ++tile) {
        if (counts[tile] == 0)
            continue;
        jobOf[tile] = jobs.add({{tile % grid.x, tile / grid.x}});
        jobs.back().triangles.reserve(static_cast<std::size_t>(counts[tile]));
    }
    for (const auto& batch : batches) {
        for (const auto& [tile, triangle] : batch)
            jobs[jobOf[tile]].triangles.push_back(triangle);
    }
    return jobs;
}

} // namespace garrison
