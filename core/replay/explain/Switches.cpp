// Switches, and the keys that they and others need.

#include "core/ai/Questions.h"
#include "core/replay/explain/Explainer.h"

namespace garrison {

namespace {

void explainReachOf(Explainer& why, const Body& player, EntityId lever)
{
    const UseCheck check = checkUse(why.frame, player, player.position, lever);
    const auto radius = static_cast<float>(why.world.fields<Switch>(lever).radius);
    if (check.verdict == UseCheck::Verdict::TooFar)
        why.verdict(false,
                    fmt::format("{} is {} away, beyond its radius of {}.", mention(player.entity),
                                metresText(check.distance, radius), metresText(radius, check.distance)));
    else if (check.verdict == UseCheck::Verdict::Blocked)
        why.verdict(false,
                    fmt::format("{} is near enough, but {} is in the way.", mention(player.entity),
                                obstructionText(why.world, solidAlong(why.frame, check.ray))));
    else
        why.verdict(true, fmt::format("{} is within reach of it.", mention(player.entity)));
}

} // namespace

void explainKeys(Explainer& why, EntityId entity)
{
    const Explainer::Under under(why);
    for (const EntityId key : why.world.wiring.keysOf(entity)) {
        const EntityState& own = why.state.entities[key];
        if (own.hasFired) {
            why.verdict(true, fmt::format("It needs {}, which has fired.", mention(key)));
            continue;
        }
        why.verdict(false,
                    fmt::format("It needs {}, which has {}.", mention(key),
                                own.firedAt < 0 ? "not fired" : "been reset since it fired"));
        const Explainer::Under origin(why);
        explainStatus(why, key);
    }
}

void explainSwitch(Explainer& why, EntityId lever)
{
    const EntityState& own = why.state.entities[lever];
    const Event* fired = why.latest(EventKind::Fired, lever);
    const std::string use = fired ? fmt::format("{} used it in frame {}", mention(fired->by), fired->frame) : "";
    if (own.status == Status::Done)
        return why.verdict(true, fmt::format("{} is used up{}{}.", mention(lever), fired ? ": " : "", use));
    why.verdict(
        false,
        fmt::format("{} waits for a player to use it.{}", mention(lever), fired ? fmt::format(" {}.", use) : ""));
    {
        const Explainer::Under under(why);
        if (const Body* player = why.frame.nearestPlayer(why.world.entities[lever].position))
            explainReachOf(why, *player, lever);
        if (const Event* refusal = why.latest(EventKind::Refused, lever))
            why.note(fmt::format("It refused {} in frame {}.", mention(refusal->by), refusal->frame));
    }
    explainKeys(why, lever);
}

} // namespace garrison
