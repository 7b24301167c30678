#include "core/ai/shared/Rays.h"

#include "core/ai/Questions.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

static void castAtLevel(const Frame& frame, std::span<const Ray> rays, std::span<std::uint8_t> blocked)
{
    if (frame.hooks.answerRays) {
        std::ranges::fill(blocked, 0);
        frame.hooks.answerRays(rays, blocked);
    } else {
        for (std::size_t i = 0; i < rays.size(); ++i)
            blocked[i] = frame.world.level->rays.isBlocked(rays[i]);
    }
    int& cast = frame.workspace.counts.rays;
    const int first = cast;
    cast += static_cast<int>(rays.size());
    const auto& answers = frame.workspace.rayAnswers;
    for (auto answer = std::ranges::lower_bound(answers, std::pair(first, false));
         answer != answers.end() && answer->first < cast; ++answer)
        blocked[static_cast<std::size_t>(answer->first - first)] = answer->second;
}

void RayBatch::clear()
{
    m_rays.clear();
    m_ignoring.clear();
}

int RayBatch::add(const Ray& ray, EntityId ignoring)
{
    m_ignoring.push_back(ignoring);
    return m_rays.add(ray);
}

void RayBatch::cast(const Frame& frame)
{
    if (m_rays.empty())
        return;
    m_blocked.setCount(count());
    castAtLevel(frame, m_rays, m_blocked);
    if (frame.workspace.structures.barriers().isEmpty())
        return;
    for (int i = 0; i < count(); ++i)
        m_blocked[i] =
            isBlocked(i) || frame.workspace.structures.barriers().stops(m_rays[i], m_ignoring[i], Passing::Sight);
}

bool isClear(const Frame& frame, const Ray& ray, EntityId ignoring, Passing passing)
{
    return !frame.workspace.structures.barriers().stops(ray, ignoring, passing) && isClearOfLevel(frame, ray);
}

bool isInSight(const Frame& frame, const Ray& ray)
{
    return isClear(frame, ray);
}

float sightAlong(const Frame& frame, const Ray& ray)
{
    return firstSolidAlong(frame, ray);
}

bool isClearOfLevel(const Frame& frame, const Ray& ray)
{
    std::uint8_t blocked = 0;
    if (ray.from != ray.to)
        castAtLevel(frame, {&ray, 1}, {&blocked, 1});
    return blocked == 0;
}

std::span<const std::pair<float, EntityId>> barriersAlong(const Frame& frame, const Ray& ray, EntityId ignoring,
                                                          Passing passing)
{
    BarrierTree& barriers = frame.workspace.structures.barriers();
    return barriers.isEmpty() ? std::span<const BarrierTree::Hit>() : barriers.along(ray, ignoring, passing);
}

float firstSolidAlong(const Frame& frame, const Ray& ray, Passing passing, EntityId ignoring)
{
    const auto barriers = barriersAlong(frame, ray, ignoring, passing);
    return std::min(frame.world.level->rays.firstHit(ray).fraction, barriers.empty() ? 1 : barriers[0].first);
}

Obstruction obstructionOf(const Frame& frame, const Ray& ray, EntityId ignoring, Passing passing)
{
    const RayHit hit = frame.world.level->rays.firstHit(ray);
    const auto barriers = barriersAlong(frame, ray, ignoring, passing);
    if (!barriers.empty() && barriers[0].first <= hit.fraction)
        return {ray.at(barriers[0].first), kNone, barriers[0].second};
    return {ray.at(hit.fraction), hit.triangle};
}

} // namespace garrison
