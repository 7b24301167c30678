#include "core/geometry/Level.h"

#include <algorithm>
#include <array>

namespace garrison {

Level Level::fromMesh(Mesh mesh, Position offset)
{
    Level level;
    const Vec3 middle = mesh.triangles.empty() ? Vec3(0) : glm::round(mesh.bounds().centre());
    for (Vec3& vertex : mesh.vertices)
        vertex -= middle;
    level.origin = offset + Position(middle);
    level.mesh = std::move(mesh);
    level.bounds = level.mesh.bounds();
    level.rays = RayTree(level.mesh, level.mesh.trianglesWhere(&MeshPart::collides));
    return level;
}

bool Level::isInsideSolid(Vec3 point) const
{
    // Skewed, so that none runs along the edges of a level built on a grid.
    static constexpr std::array<Vec3, 5> kDirections{
        {{0.021f, 1, 0.013f}, {1, 0.017f, 0.137f}, {-1, 0.019f, -0.151f}, {-0.127f, 0.023f, 1}, {0.163f, 0.011f, -1}}};
    constexpr float kSameSurface = 0.002f; // metres

    if (bounds.isEmpty())
        return false;
    const float reach = glm::length(bounds.size()) + glm::distance(point, bounds.centre());
    return std::ranges::all_of(kDirections, [&](Vec3 direction) {
        // A ray that starts inside leaves more solids than it enters. A solid that stands in a room with inward
        // faces hides that, but the ray still meets its back first. Two-sided surfaces cancel out of both counts.
        const Array<RayHit> hits = rays.allHits({point, point + direction * reach});
        int exits = 0;
        int firstExits = 0;
        for (const RayHit& hit : hits) {
            const int sign = glm::dot(mesh.areaNormal(hit.triangle), direction) > 0 ? 1 : -1;
            exits += sign;
            firstExits += (hit.fraction - hits[0].fraction) * reach < kSameSurface ? sign : 0;
        }
        return exits > 0 || firstExits > 0;
    });
}

} // namespace garrison
