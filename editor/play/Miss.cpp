#include "editor/play/Miss.h"

#include "core/ai/Questions.h"
#include "core/replay/explain/Wording.h"

#include <algorithm>

namespace garrison {

namespace {

/// As reach is measured: from the player's axis to the nearest target point.
float strikingDistance(const Frame& frame, const Body& player, const Body& target)
{
    float nearest = kInfinity;
    for (int index = 0; index < frame.typeOf(target).targetPoints.count(); ++index) {
        const Vec3 point = frame.targetPointOf(target, index);
        const Vec3 onAxis = nearestOnAxis(player.position, frame.typeOf(player).height, point);
        nearest = std::min(nearest, glm::distance(point, onAxis));
    }
    return nearest;
}

} // namespace

std::string missText(const Frame& frame, const Body& player, const Step& attack)
{
    const auto reach = static_cast<float>(attack.range);
    const EntityId meant = attack.target.empty() ? player.target : frame.world.find(attack.target);
    const Body* nearest = nullptr;
    float distance = kInfinity;
    for (const Body& other : frame.state.bodies) {
        if (!other.alive || (meant != kNone && other.entity != meant)
            || !frame.world.areHostile(player.faction, other.faction))
            continue;
        if (!takesDamageFrom(frame, other, player.entity)) {
            if (meant != kNone)
                return fmt::format("No effect: {} takes no damage from this player", frame.world.nameOf(meant));
        } else if (playerCanHit(frame, player, other, reach)) {
            return {};
        } else if (const float metres = strikingDistance(frame, player, other); metres < distance) {
            nearest = &other;
            distance = metres;
        }
    }
    if (!nearest)
        return "Missed: there is no hostile to strike";
    return fmt::format("Missed: {} is {} away, and the reach is {}{}", frame.world.nameOf(nearest->entity),
                       metresText(distance, reach), metresText(reach),
                       distance <= reach ? ", but something is in the way" : "");
}

} // namespace garrison
