#include "core/ai/thinking/Alerts.h"

#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Workspace.h"
#include "core/ai/triggers/Calls.h"

namespace garrison {

namespace {

/// A squad that is called together leaves the queue one by one, and the first may have its target before the rest
/// appear.
void alertQueuedFriends(const Frame& frame, const Body& enemy, EntityId target)
{
    const World& world = frame.world;
    for (const EntityId placer : frame.state.spawnQueue) {
        const Placed& placed = world.entities[placer];
        EntityId& given = frame.state.entities[placer].givenTarget;
        if (given == kNone && placed.type != kNone && !world.areHostile(enemy.faction, world.types[placed.type].faction)
            && glm::distance(placed.position, enemy.position) <= frame.typeOf(enemy).alertRange)
            given = target;
    }
}

EntityId worstCharacterOf(const Frame& frame, const Body& enemy)
{
    const Threat* worst = nullptr;
    for (const Threat& threat : frame.threatsOf(enemy)) {
        if (threat.threat > (worst ? worst->threat : 0)
            && frame.world.entities[threat.target].kind != Kind::Destructible)
            worst = &threat;
    }
    return worst ? worst->target : kNone;
}

} // namespace

void raiseAlert(const Frame& frame, const Body& enemy, const BlockerRecord& blocker)
{
    const EntityId target = blocker.blocker == enemy.target ? blocker.wanted : enemy.target;
    const Vec3 lastKnown = findThreat(frame.threatsOf(enemy), target)->lastKnown;
    frame.workspace.alerts.push_back({frame.state.idOf(enemy), target, lastKnown});
}

void deliverAlerts(const Frame& frame)
{
    for (const Workspace::Alert& alert : frame.workspace.alerts) {
        const Body& enemy = frame.state.bodies[alert.enemy];
        const float range = frame.typeOf(enemy).alertRange;
        alertQueuedFriends(frame, enemy, alert.target);
        Array<EntityId>& friends = frame.workspace.found;
        friends.clear();
        frame.workspace.targets.forEachNear(frame, enemy.faction, Side::Friendly, flat(enemy.position), range,
                                            [&](const Body& other) {
                                                if (other.role == Role::Enemy && &other != &enemy
                                                    && glm::distance(other.position, enemy.position) <= range)
                                                    friends.push_back(other.entity);
                                            });
        std::ranges::sort(friends);
        for (const EntityId other : friends)
            giveTarget(frame, *frame.state.bodyOf(other), *frame.state.bodyOf(alert.target), alert.lastKnown);
    }
    frame.workspace.alerts.clear();
}

void soundAlarms(const Frame& frame)
{
    // One alarm may rouse more.
    Array<EntityId>& roused = frame.workspace.roused;
    for (int i = 0; i < roused.count(); ++i) {
        const Body* enemy = frame.state.bodyOf(roused[i]);
        const EntityId found = enemy && !frame.state.mindOf(*enemy).isAlerted ? worstCharacterOf(frame, *enemy) : kNone;
        if (found == kNone)
            continue;
        frame.state.mindOf(*enemy).isAlerted = true;
        sendCalls(frame, frame.world.wiring.from(enemy->entity, Moment::Alerted), found);
    }
    roused.clear();
}

} // namespace garrison
