#include "core/ai/Significance.h"

#include "core/ai/thinking/Thinking.h"

namespace garrison {

/// The tightest tier that holds the distance, whatever order they were typed in, or else the widest.
static int tierAt(const Settings& settings, double distance)
{
    const auto limitOf = [](const SignificanceTier& tier) { return tier.within.value_or(kInfinity); };
    const SignificanceTier* best = nullptr;
    for (const SignificanceTier& tier : settings.significance) {
        if (!best
            || (distance <= limitOf(*best) ? distance <= limitOf(tier) && limitOf(tier) < limitOf(*best)
                                           : limitOf(tier) > limitOf(*best)))
            best = &tier;
    }
    return best ? best->every : 1;
}

int topTierOf(const Settings& settings)
{
    return tierAt(settings, 0);
}

void rateSignificance(const Frame& frame)
{
    const Settings& settings = frame.world.settings();
    const int top = topTierOf(settings);
    for (const int index : frame.state.enemies) {
        Body& enemy = frame.state.bodies[index];
        if (enemy.target != kNone) {
            enemy.updateEvery = top;
            continue;
        }
        const Body* player = frame.nearestPlayer(enemy.position);
        const float distance = player ? glm::distance(player->position, enemy.position) : kInfinity;
        enemy.updateEvery = tierAt(settings, distance);
        if (enemy.activity == Activity::Asleep && distance < frame.placerOf(enemy).wakeRange)
            wake(frame, enemy);
    }
}

} // namespace garrison
