#include "core/analysis/reports/ground/Meetings.h"

#include "core/ai/Questions.h"

#include <algorithm>

namespace garrison {

namespace {

bool hasRuleFor(const Frame& frame, const Body& enemy, std::initializer_list<AbilityKind> kinds)
{
    return std::ranges::any_of(frame.typeOf(enemy).phases, [&](BehaviourId phase) {
        return std::ranges::any_of(frame.world.behaviours[phase].rules, [&](const RulePlan& rule) {
            return std::ranges::count(kinds, frame.world.abilities[rule.ability].kind) > 0;
        });
    });
}

bool wouldHit(StandIn& standIn, const Body& enemy, const Body& target, std::span<const NavPoint> starts)
{
    const Frame& frame = standIn.frame();
    const BodyType& type = frame.typeOf(target);
    if (hasRuleFor(frame, enemy, {AbilityKind::Area}) || (type.trackedByAi && type.baseThreat > 0))
        return canGetAt(frame, enemy, target);
    // What has no threat of its own is attacked only for being in the way.
    return type.trackedByAi && target.role == Role::Destructible && std::ranges::any_of(starts, [&](NavPoint start) {
               standIn.stand(start);
               return blockerBetween(frame, enemy, standIn.player()) == target.entity;
           });
}

} // namespace

NavPoint findFightingGround(StandIn& standIn, const Body& target, std::span<const NavPoint> starts, float attackRange)
{
    const Frame& frame = standIn.frame();
    const NavView& nav = standIn.nav();
    const auto canWalkTo = [&](int cell) {
        return std::ranges::any_of(starts, [&](NavPoint start) { return nav.connects(start.cell, cell); });
    };
    const Array<Vec3> stations = stationsOf(frame, target);
    for (const Vec3 station : stations) {
        Body moved = target;
        moved.position = station;
        if (const NavPoint spot = findStrikeGround(frame, standIn.player(), moved, attackRange, canWalkTo))
            return spot;
    }
    if (!target.mayWalk || target.cell == kNone || stations.count() > 1)
        return {};

    Array<NavPoint> entrances(starts.begin(), starts.end());
    for (const NavGraph::AttachedLink& link : nav.graph().links)
        entrances.insert(entrances.end(), {link.from, link.to});
    const NavView& ownNav = frame.navOf(target);
    for (const NavPoint entrance : entrances) {
        const NavPoint met = entrance && canWalkTo(entrance.cell) ? ownNav.nearest(entrance.position) : NavPoint();
        if (met && ownNav.connects(target.cell, met.cell))
            return entrance;
    }
    return {};
}

bool canAnEnemyKill(StandIn& standIn, const Body& target, std::span<const NavPoint> starts)
{
    const Frame& frame = standIn.frame();
    return std::ranges::any_of(frame.state.enemies, [&](BodyId index) {
        const Body& enemy = frame.state.bodies[index];
        return frame.world.areHostile(enemy.faction, target.faction) && frame.placerOf(enemy).mode != Mode::Debug
            && takesDamageFrom(frame, target, enemy.entity)
            && hasRuleFor(frame, enemy, {AbilityKind::Melee, AbilityKind::Ranged, AbilityKind::Area})
            && wouldHit(standIn, enemy, target, starts);
    });
}

bool canAnEnemyEnter(const Frame& frame, EntityId triggerActor)
{
    const Placed& trigger = frame.world.entities[triggerActor];
    return std::ranges::any_of(frame.state.enemies, [&](BodyId index) {
        const Body& enemy = frame.state.bodies[index];
        const auto canWalkTo = [&](int cell) { return frame.navOf(enemy).connects(enemy.cell, cell); };
        return frame.passes(trigger.filter, enemy)
            && (frame.trips(trigger.volume, enemy) || enemy.cell == kNone
                || (enemy.mayWalk && findGroundIn(frame, enemy, trigger.volume, canWalkTo)));
    });
}

} // namespace garrison
