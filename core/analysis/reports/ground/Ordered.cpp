#include "core/analysis/reports/ground/Ordered.h"

#include "core/ai/Questions.h"

#include <algorithm>

namespace garrison {

bool isSentOff(const World& world, const Body& enemy, std::span<const EdgeId> orders)
{
    return enemy.cell != kNone && std::ranges::any_of(orders, [&](EdgeId id) {
               const Edge& order = world.wiring[id];
               return takesWith(order.verb) && order.effect != Effect::UseRules && world.find(order.with) != kNone;
           });
}

bool mayLeaveGround(const World& world, const Body& enemy, std::span<const EdgeId> orders)
{
    return enemy.cell == kNone || std::ranges::any_of(orders, [&](EdgeId id) {
               const EntityId with =
                   world.wiring[id].effect == Effect::UseMarkup ? world.find(world.wiring[id].with) : kNone;
               const MarkupSet* set = with == kNone ? nullptr : world.authored(with).as<MarkupSet>();
               return set && set->move != MarkupMove::Walk;
           });
}

Array<Vec3> orderedStationsOf(const Frame& frame, const Body& enemy, std::span<const EdgeId> orders)
{
    const World& world = frame.world;
    Array<Vec3> places; // That it heads for.
    Array<Vec3> stations;
    Array<EntityId> leaders{enemy.entity};
    Array<EdgeId> pending(orders.begin(), orders.end());
    for (int i = 0; i < pending.count(); ++i) {
        const Edge& order = world.wiring[pending[i]];
        const EntityId with = world.find(order.with);
        if (with == kNone)
            continue;
        if (order.effect == Effect::Go || order.effect == Effect::Follow) {
            places.push_back(frame.positionOf(with));
            // An optimist has that one obey all that it is told, too.
            if (std::ranges::count(leaders, with) == 0)
                std::ranges::copy(world.wiring.into(leaders[leaders.add(with)]), std::back_inserter(pending));
        } else if (order.effect == Effect::UseMarkup && world.entities[with].kind == Kind::MarkupSet) {
            EntityId& ordered = frame.state.entities[enemy.entity].orderedMarkup;
            const EntityId before = std::exchange(ordered, with);
            std::ranges::copy(stationsOf(frame, enemy),
                              std::back_inserter(order.to == enemy.entity ? stations : places));
            ordered = before;
        }
    }
    const bool mayFly = mayLeaveGround(world, enemy, orders);
    for (const Vec3 place : places) {
        if (mayFly)
            stations.push_back(place);
        if (enemy.cell != kNone)
            stations.push_back(frame.navOf(enemy).nearestReachable(enemy.cell, place).position);
    }
    return stations;
}

bool canStart(const Frame& frame, const Body& enemy, std::span<const EdgeId> orders,
              const std::function<bool(const AbilityPlan&)>& passes)
{
    const World& world = frame.world;
    const BodyType& type = frame.typeOf(enemy);
    const auto startsOne = [&](BehaviourId id) {
        const Behaviour& behaviour = world.behaviours[id];
        return std::ranges::any_of(behaviour.rules, [&](const RulePlan& rule) {
            AbilityId ability = rule.ability;
            // A combo may be a cycle.
            for (int left = behaviour.abilities.count(); ability != kNone && left > 0; --left) {
                if (passes(world.abilities[ability]))
                    return true;
                ability = world.abilities[ability].next;
            }
            return false;
        });
    };
    return std::ranges::any_of(type.phases, startsOne) || std::ranges::any_of(orders, [&](EdgeId id) {
               const Edge& order = world.wiring[id];
               const int rules = order.effect == Effect::UseRules ? world.findRules(order.with) : kNone;
               const std::size_t phases = type.phases.size();
               return rules != kNone
                   && std::ranges::any_of(
                          std::span(type.ordered).subspan(static_cast<std::size_t>(rules) * phases, phases), startsOne);
           });
}

} // namespace garrison
