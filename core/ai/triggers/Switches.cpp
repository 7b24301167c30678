#include "core/ai/triggers/Switches.h"

#include "core/ai/Questions.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Rays.h"
#include "core/ai/triggers/Calls.h"

namespace garrison {

UseCheck checkUse(const Frame& frame, const Body& player, Vec3 feet, EntityId lever)
{
    using enum UseCheck::Verdict;
    // Or the floor or the table that it rests on would hide it.
    constexpr float kAboveSwitch = 0.1f; // metres
    const EntityState& own = frame.state.entities[lever];
    const Vec3 place = frame.world.entities[lever].position;
    UseCheck check{
        Fires, glm::distance(feet, place), {frame.eyeOf(player) - player.position + feet, raised(place, kAboveSwitch)}};
    if (!own.enabled || own.status == Status::Done)
        check.verdict = own.enabled ? UsedUp : Disabled;
    else if (check.distance > frame.world.fields<Switch>(lever).radius)
        check.verdict = TooFar;
    else if (!isClear(frame, check.ray, kNone, Passing::Blow))
        check.verdict = Blocked;
    else if (frame.state.keyMissingFor(frame.world, lever) != kNone)
        check.verdict = LacksAKey;
    return check;
}

Obstruction solidAlong(const Frame& frame, const Ray& ray)
{
    return obstructionOf(frame, ray, kNone, Passing::Blow);
}

EntityId switchAtHand(const Frame& frame, const Body& player)
{
    std::pair<float, EntityId> nearest{kInfinity, kNone};
    for (const EntityId lever : frame.world.switches) {
        if (const UseCheck check = checkUse(frame, player, player.position, lever); check.isInReach())
            nearest = std::min(nearest, {check.distance, lever});
    }
    return nearest.second;
}

Idle useSwitch(const Frame& frame, const Body& player, EntityId lever)
{
    switch (checkUse(frame, player, player.position, lever).verdict) {
    case UseCheck::Verdict::Disabled:
        return "the switch is disabled";
    case UseCheck::Verdict::UsedUp:
        return "the switch is used up";
    case UseCheck::Verdict::TooFar:
        return "the switch is too far away";
    case UseCheck::Verdict::Blocked:
        return "something solid is between it and the switch";
    case UseCheck::Verdict::LacksAKey:
        frame.report({.kind = EventKind::Refused, .who = lever, .by = player.entity});
        return {};
    case UseCheck::Verdict::Fires:
        break;
    }
    if (frame.state.entities[lever].firedAt == frame.now())
        return "the switch has fired in this frame already";
    if (frame.world.fields<Switch>(lever).once)
        setStatus(frame, lever, Status::Done);
    fire(frame, lever, player.entity);
    return {};
}

} // namespace garrison
