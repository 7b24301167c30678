#include "core/ai/thinking/Significance.h"

#include "core/ai/shared/Bodies.h"

namespace garrison {

void rateSignificance(const Frame& frame)
{
    const int top = frame.world.tierAt(0);
    for (const BodyId index : frame.state.enemies) {
        Body& enemy = frame.state.bodies[index];
        if (enemy.target != kNone) {
            enemy.updateEvery = top;
            continue;
        }
        const Body* player = frame.nearestPlayer(enemy.position);
        const float distance = player ? glm::distance(player->position, enemy.position) : kInfinity;
        enemy.updateEvery = frame.world.tierAt(distance);
        if (enemy.activity == Activity::Asleep && distance < frame.placerOf(enemy).wakeRange)
            wake(frame, enemy);
    }
}

} // namespace garrison
