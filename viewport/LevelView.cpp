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
        if (position.y <= cutHeight && (showsBack || !isBack) && level->mesh.partOf(hit.triangle).visible)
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
