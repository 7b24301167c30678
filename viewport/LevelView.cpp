#include "viewport/LevelView.h"

namespace garrison {

std::optional<SurfacePoint> LevelView::firstHit(const Ray& ray) const
{
    if (!level)
        return std::nullopt;
    for (const RayHit& hit : level->rays.allHits(ray)) {
        const Vec3 position = ray.at(hit.fraction);
        const Vec3 normal = glm::normalize(level->mesh.areaNormal(hit.triangle));
        const bool isBack = glm::dot(normal, ray.to - ray.from) > 0;
        const bool showsBack = showsBackFaces && !(opensCeilings() && normal.y < kCeilingNormal);
        const MeshPart& part = level->mesh.partOf(hit.triangle);
        const bool isShown =
            part.visible || (standIns && (*standIns)[static_cast<int>(&part - level->mesh.parts.data())] != 0);
        if (position.y <= cutHeight && (showsBack || !isBack) && isShown)
            return SurfacePoint{position, isBack ? -normal : normal};
    }
    return std::nullopt;
}

bool LevelView::hides(Vec3 point, Vec3 eye) const
{
    constexpr float kInset = 0.3f; // metres, so that a point is not hidden by the surface that it rests on
    const float length = glm::distance(point, eye);
    if (!level || length <= kInset)
        return false;
    const Ray ray{eye, glm::mix(point, eye, kInset / length)};
    return level->rays.isBlocked(ray) && firstHit(ray);
}

Array<std::uint8_t> standInsOf(const Mesh& mesh)
{
    constexpr float kLoose = 0.5f; // Metres by which a hull may stand out.
    const auto boundsOf = [&](const MeshPart& part) {
        Bounds bounds;
        for (int corner = 0; corner < 3 * part.triangleCount; ++corner)
            bounds.add(mesh.corner(part.firstTriangle + corner / 3, corner % 3));
        return bounds;
    };
    Array<Bounds> onlySeen;
    for (const MeshPart& part : mesh.parts) {
        if (part.visible && !part.collides)
            onlySeen.push_back(boundsOf(part));
    }
    Array<std::uint8_t> standIns;
    for (const MeshPart& part : mesh.parts) {
        const Vec3 middle = part.visible ? Vec3(0) : boundsOf(part).centre();
        standIns.push_back(!part.visible
                                   && std::ranges::any_of(
                                       onlySeen,
                                       [&](const Bounds& seen) {
                                           return glm::clamp(middle, seen.min - kLoose, seen.max + kLoose) == middle;
                                       })
                               ? 1
                               : 0);
    }
    return standIns;
}

bool isSeenFromInside(const Level& level)
{
    constexpr int kProbesPerSide = 24;
    int roofed = 0;
    int hits = 0;
    for (int probe = 0; probe < kProbesPerSide * kProbesPerSide; ++probe) {
        const Vec2 share =
            (Vec2(glm::ivec2(probe % kProbesPerSide, probe / kProbesPerSide)) + 0.5f) / Vec2(kProbesPerSide);
        const Vec2 spot = flat(level.bounds.min) + flat(level.bounds.size()) * share;
        const auto column =
            level.rays.allHits({atHeight(spot, level.bounds.max.y + 1), atHeight(spot, level.bounds.min.y - 1)});
        if (column.empty())
            continue;
        ++hits;
        if (level.mesh.areaNormal(column.front().triangle).y < 0 && level.mesh.areaNormal(column.back().triangle).y > 0)
            ++roofed;
    }
    return roofed * 3 > hits;
}

} // namespace garrison
