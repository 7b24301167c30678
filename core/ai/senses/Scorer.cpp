#include "core/ai/senses/Scorer.h"

#include "core/ai/shared/Workspace.h"

namespace garrison {

float healthShareOf(const Frame& frame, const Body& body)
{
    return body.health / frame.typeOf(body).health;
}

bool isUnderAttack(const Frame& frame, const Body& enemy)
{
    return frame.now() - frame.state.mindOf(enemy).attackedAt <= kFramesPerSecond;
}

int countHostilesNear(const Frame& frame, const Body& enemy, Vec3 centre, float radius)
{
    int count = 0;
    frame.workspace.targets.forEachNear(
        frame, enemy.faction, Side::Hostile, flat(centre), radius, [&](const Body& other) {
            count += frame.typeOf(other).trackedByAi && glm::distance(other.position, centre) <= radius ? 1 : 0;
        });
    return count;
}

} // namespace garrison
