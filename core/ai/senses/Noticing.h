#pragma once

#include "core/ai/shared/Rays.h"

namespace garrison {

/// Lets enemies find hostiles that are not in their tables.
///
/// Each looks at the nearest first and stops when its table is full, so an enemy in an army looks at a handful of
/// the hundreds in range. They all take their next few looks together, which keeps the rays in batches.
class Noticing {
public:
    void run(const Frame& frame, std::span<const BodyId> thinkers);

private:
    /// A squared distance and a target.
    using Candidate = std::pair<float, EntityId>;

    /// One enemy's way through the hostiles round it, ring by ring.
    struct Seeker {
        BodyId body;
        Role looksFor = Role::Enemy; ///< Characters, and then destructibles.
        float searched = -1; ///< The radius within which everyone has been a candidate.
        int first = 0; ///< Its heap in m_candidates.
        int last = 0;
    };
    struct Look {
        BodyId body;
        NoticeRecord record;
        int firstRay;
        int lastRay;
    };

    bool hasCandidate(const Frame& frame, Seeker& seeker);
    void widen(const Frame& frame, Seeker& seeker, float range);
    bool takeLooks(const Frame& frame, Seeker& seeker, int round);
    Look startLook(const Frame& frame, const Body& enemy, const Body& target);
    void finishLook(const Frame& frame, Look& look);
    void recordOverlookedPlayers(const Frame& frame, const Body& enemy, ThinkRecord& record);

    Array<Seeker> m_seekers;
    Array<Candidate> m_candidates;
    Array<Look> m_looks;
    RayBatch m_rays;
};

/// From the enemy's eye to the nearest of the target's points, squared.
float squaredSightDistance(const Frame& frame, const Body& enemy, const Body& target);
bool isInViewCone(const BodyType& type, Vec2 facing, Vec2 towards);
bool hears(const Frame& frame, const Body& enemy, const Body& target);

} // namespace garrison
