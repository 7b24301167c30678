#include "core/ai/combat/Turns.h"

#include <algorithm>
#include <utility>

namespace garrison {

void Turns::gather(const Frame& frame)
{
    if (std::exchange(m_isGathered, true))
        return;
    m_claims.clear();
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        const Mind& mind = frame.state.mindOf(enemy);
        if (frame.now() < mind.turnEndsAt)
            m_claims.push_back({mind.abilityTarget, kNever, enemy.entity});
        else if (mind.waitingSince != kNever)
            m_claims.push_back({enemy.target, mind.waitingSince, enemy.entity});
    }
    std::ranges::sort(m_claims);
}

bool Turns::mayStrike(const Frame& frame, const Body& enemy)
{
    const int most = frame.world.settings().maxAttackers;
    if (most == 0)
        return true;
    gather(frame);
    const int since = frame.state.mindOf(enemy).waitingSince;
    const Claim own{enemy.target, since == kNever ? frame.now() : since, enemy.entity};
    const auto first = std::ranges::lower_bound(m_claims, enemy.target, {}, &Claim::target);
    return std::count_if(first, std::ranges::lower_bound(m_claims, own),
                         [&](const Claim& claim) { return claim.enemy != enemy.entity; })
        < most;
}

void Turns::take(const Frame& frame, const Body& enemy, int until)
{
    if (frame.world.settings().maxAttackers == 0)
        return;
    gather(frame);
    Mind& mind = frame.state.mindOf(enemy);
    mind.turnEndsAt = until;
    mind.waitingSince = kNever;
    std::erase_if(m_claims, [&](const Claim& claim) { return claim.enemy == enemy.entity; });
    const Claim claim{mind.abilityTarget, kNever, enemy.entity};
    m_claims.insert(std::ranges::lower_bound(m_claims, claim), claim);
}

} // namespace garrison
