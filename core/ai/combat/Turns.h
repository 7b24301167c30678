#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// max_attackers: who is striking each target, and who has waited longest to.
/// A turn lasts for the strike and up to a second of its cooldown, so the limit caps the damage as well as the swings.
class Turns {
public:
    /// Call before each frame's thinks.
    void forget() { m_isGathered = false; }

    bool mayStrike(const Frame& frame, const Body& enemy);
    /// For the ability that it has just started.
    void use(const Frame& frame, const Body& enemy, int until);
    /// Keeps an enemy whose rules read has_turn in the queue while it is near its target, and gives it a turn when one
    /// is free. Gives whether it has just gained one.
    bool queue(const Frame& frame, const Body& enemy);

private:
    struct Claim {
        EntityId target;
        int since; ///< kNever for a turn in hand, which sorts it before all who wait.
        EntityId enemy;

        auto operator<=>(const Claim&) const = default;
    };

    void gather(const Frame& frame);
    void take(const Frame& frame, const Body& enemy, EntityId target, int until);

    Array<Claim> m_claims; ///< Sorted.
    bool m_isGathered = false;
};

} // namespace garrison
