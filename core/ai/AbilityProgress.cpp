#include "core/ai/AbilityProgress.h"

namespace garrison {

std::optional<AbilityProgress> progressOf(const World& world, const State& state, const Body& body)
{
    using enum AbilityProgress::Phase;
    if (body.ability == kNone)
        return std::nullopt;
    const Mind& mind = state.mindOf(body);
    const AbilityPlan& ability = world.abilities[body.ability];
    if (mind.landsAt == kNever) {
        const int left = mind.freeAt - state.frame;
        return AbilityProgress{ability, left > ability.recovery ? Lasting : Recovering,
                               ability.duration + ability.recovery - left, left};
    }
    // A game that times the hit itself may be late.
    const int frames = state.frame - mind.startedAt;
    const int left = std::max(0, ability.windUp - frames);
    return AbilityProgress{ability, ability.aimLock > 0 && frames >= ability.locksAfter() ? Locked : Aiming, frames,
                           left};
}

} // namespace garrison
