#include "core/ai/combat/PlayerAttack.h"

#include "core/ai/combat/Damage.h"
#include "core/ai/senses/Noticing.h"
#include "core/ai/senses/Reach.h"

#include <algorithm>
#include <tuple>

namespace garrison {

bool playerCanHit(const Frame& frame, const Body& player, const Body& target, float range)
{
    if (!target.alive || !frame.world.areHostile(player.faction, target.faction))
        return false;
    for (int point = 0; point < frame.typeOf(target).targetPoints.count(); ++point) {
        if (canStrike(frame, player.position, frame.typeOf(player).height, range, frame.targetPointOf(target, point),
                      target.entity))
            return true;
    }
    return false;
}

/// Characters come before destructibles, so that a barrel does not take the blow meant for an enemy.
static Body* nearestInReach(const Frame& frame, const Body& player, float range)
{
    Body* best = nullptr;
    const auto order = [&](const Body& body) {
        return std::tuple(body.role == Role::Destructible, squaredSightDistance(frame, player, body), body.entity);
    };
    for (Body& body : frame.state.bodies) {
        if (body.alive && (!best || order(body) < order(*best)) && takesDamageFrom(frame, body, player.entity)
            && playerCanHit(frame, player, body, range))
            best = &body;
    }
    return best;
}

bool mayLockOn(const Frame& frame, const Body& player, const Body& target)
{
    const LockOn mode = frame.typeOf(target).authored.lockOn;
    return (mode == LockOn::Players || mode == LockOn::All) && frame.world.areHostile(player.faction, target.faction);
}

void lockOn(const Frame& frame, Body& player, const Body* target, int point)
{
    const bool holds = target && mayLockOn(frame, player, *target);
    player.target = holds ? target->entity : kNone;
    frame.state.mindOf(player).targetPoint =
        holds ? std::clamp(point, 0, frame.typeOf(*target).targetPoints.count() - 1) : 0;
}

void attackAsPlayer(const Frame& frame, const Body& player, const Step& step)
{
    if (frame.isStaggered(player))
        return;
    const auto range = static_cast<float>(step.range);
    const EntityId meant = step.target.empty() ? player.target : frame.find(step.target);
    Body* victim = meant == kNone ? nearestInReach(frame, player, range) : frame.state.bodyOf(meant);
    if (victim && meant != kNone && !playerCanHit(frame, player, *victim, range))
        victim = nullptr;
    frame.report({.kind = EventKind::Ability, .who = player.entity, .target = victim ? victim->entity : meant});
    if (victim && frame.isSafe(*victim))
        frame.report({.kind = EventKind::Evaded, .who = victim->entity, .by = player.entity});
    else if (victim)
        hurt(frame, *victim, hitOf(step, player.entity));
}

} // namespace garrison
