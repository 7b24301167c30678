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
            m_claims.push_back({mind.turnTarget, kNever, enemy.entity});
        else if (mind.waitingSince != kNever)
            m_claims.push_back({enemy.target, mind.waitingSince, enemy.entity});
    }
    std::ranges::sort(m_claims);
}

bool Turns::mayStrike(const Frame& frame, const Body& enemy)
{
    const int most = frame.world.settings().maxAttackers;
    if (most == 0 || (frame.state.mindOf(enemy).hasUnusedTurn && frame.hasTurn(enemy)))
        return true;
    gather(frame);
    const int since = frame.state.mindOf(enemy).waitingSince;
    const Claim own{enemy.target, since == kNever ? frame.now() : since, enemy.entity};
    const auto first = std::ranges::lower_bound(m_claims, enemy.target, {}, &Claim::target);
    return std::count_if(first, std::ranges::lower_bound(m_claims, own),
                         [&](const Claim& claim) { return claim.enemy != enemy.entity; })
        < most;
}

void Turns::take(const Frame& frame, const Body& enemy, EntityId target, int until)
{
    gather(frame);
    Mind& mind = frame.state.mindOf(enemy);
    mind.turnTarget = target;
    mind.turnEndsAt = until;
    mind.waitingSince = kNever;
    std::erase_if(m_claims, [&](const Claim& claim) { return claim.enemy == enemy.entity; });
    const Claim claim{target, kNever, enemy.entity};
    m_claims.insert(std::ranges::lower_bound(m_claims, claim), claim);
}

void Turns::use(const Frame& frame, const Body& enemy, int until)
{
    if (frame.world.settings().maxAttackers == 0)
        return;
    Mind& mind = frame.state.mindOf(enemy);
    mind.hasUnusedTurn = false;
    take(frame, enemy,
         frame.world.abilities[enemy.ability].kind == AbilityKind::Support ? enemy.target : mind.abilityTarget, until);
}

bool Turns::queue(const Frame& frame, const Body& enemy)
{
    constexpr float kQueuesWithin = 10; // metres
    constexpr int kUnusedTurnLasts = 3 * kFramesPerSecond;
    Mind& mind = frame.state.mindOf(enemy);
    if (frame.hasTurn(enemy))
        return false;
    mind.hasUnusedTurn = false;
    const Body* target = frame.state.bodyOf(enemy.target);
    // One that could not use a turn must not hold up those behind it.
    const bool isAble = !frame.isStaggered(enemy) && frame.state.entities[enemy.entity].order != Order::Go;
    if (!target || !isAble || lengthSquared(target->position - enemy.position) > square(kQueuesWithin)) {
        mind.waitingSince = kNever;
        return false;
    }
    if (!mayStrike(frame, enemy)) {
        mind.waitingSince = mind.waitingSince == kNever ? frame.now() : mind.waitingSince;
        return false;
    }
    take(frame, enemy, enemy.target, frame.now() + kUnusedTurnLasts);
    mind.hasUnusedTurn = true;
    return true;
}

} // namespace garrison
