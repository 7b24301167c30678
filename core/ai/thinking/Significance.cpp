#include "core/ai/thinking/Significance.h"

#include "core/ai/shared/Bodies.h"

namespace garrison {

void rateSignificance(const Frame& frame)
{
    const int top = frame.world.tierAt(0);
    const auto players = frame.players();
    for (const BodyId index : frame.state.enemies) {
        Body& enemy = frame.state.bodies[index];
        if (enemy.target != kNone) {
            enemy.updateEvery = top;
            continue;
        }
        float least = kInfinity;
        for (const Body& player : players)
            least = player.alive ? std::min(least, lengthSquared(player.position - enemy.position)) : least;
        const float distance = std::sqrt(least);
        enemy.updateEvery = frame.world.tierAt(distance);
        if (enemy.activity == Activity::Asleep && distance < frame.placerOf(enemy).wakeRange)
            wake(frame, enemy);
    }
}

} // namespace garrison
