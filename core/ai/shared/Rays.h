#pragma once

#include "core/ai/Frame.h"
#include "core/ai/shared/BarrierTree.h"

namespace garrison {

/// Rays that are gathered and then cast together, against the level, shut doors and destructibles that block sight.
class RayBatch {
public:
    void clear();
    /// `ignoring` is an entity that does not stop this ray. Gives the ray's index.
    int add(const Ray& ray, EntityId ignoring = kNone);
    void cast(const Frame& frame);

    int count() const { return m_rays.count(); }
    bool isBlocked(int index) const { return m_blocked[index] != 0; }
    const Ray& ray(int index) const { return m_rays[index]; }

private:
    Array<Ray> m_rays;
    Array<EntityId> m_ignoring;
    Array<std::uint8_t> m_blocked;
};

/// One ray, for a decision that cannot go on without its answer.
bool isClear(const Frame& frame, const Ray& ray, EntityId ignoring = kNone, Passing passing = Passing::Sight);
/// The same, against the level alone.
bool isClearOfLevel(const Frame& frame, const Ray& ray);

/// The doors and destructibles that a ray passes through, nearest first. They last until the next call.
std::span<const std::pair<float, EntityId>> barriersAlong(const Frame& frame, const Ray& ray, EntityId ignoring = kNone,
                                                          Passing passing = Passing::Sight);

/// How far along the ray, from 0 to 1, it meets the level's own triangles or a barrier. It is not counted among the
/// frame's rays and no game answers it, so it serves for the lie of the land and for explanations.
float firstSolidAlong(const Frame& frame, const Ray& ray, Passing passing = Passing::Sight, EntityId ignoring = kNone);

/// What a blocked ray met first. This is for explanations, and is not counted among the frame's rays.
Obstruction obstructionOf(const Frame& frame, const Ray& ray, EntityId ignoring = kNone,
                          Passing passing = Passing::Sight);

} // namespace garrison
