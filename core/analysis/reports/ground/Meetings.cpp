#include "core/analysis/reports/ground/Meetings.h"

#include "core/ai/Questions.h"
#include "core/analysis/reports/ground/Ordered.h"

#include <algorithm>

namespace garrison {

namespace {

bool hasRuleFor(const Frame& frame, const Body& enemy, const Progression& known,
                std::initializer_list<AbilityKind> kinds)
{
    return canStart(frame, enemy, known.prospects[enemy.entity].orders,
                    [&](const AbilityPlan& ability) { return std::ranges::count(kinds, ability.kind) > 0; });
}

/// Whether `holds` for the enemy where it is, or where an order can leave it.
template <typename Test>
bool anywhereOrdered(const Frame& frame, const Body& enemy, const Progression& known, Test holds)
{
    return holds(enemy)
        || std::ranges::any_of(orderedStationsOf(frame, enemy, known.prospects[enemy.entity].orders),
                               [&](Vec3 station) {
                                   Body moved = enemy;
                                   moved.position = station;
                                   moved.cell = enemy.cell == kNone ? kNone : frame.navOf(enemy).nearest(station).cell;
                                   return holds(moved);
                               });
}

bool wouldHit(StandIn& standIn, const Body& enemy, const Body& target, const Progression& known)
{
    const Frame& frame = standIn.frame();
    const BodyType& type = frame.typeOf(target);
    if (hasRuleFor(frame, enemy, known, {AbilityKind::Area}) || (type.trackedByAi && type.baseThreat > 0))
        return anywhereOrdered(frame, enemy, known, [&](const Body& attacker) {
            return anywhereOrdered(frame, target, known,
                                   [&](const Body& victim) { return canGetAt(frame, attacker, victim); });
        });
    // What has no threat of its own is attacked only for being in the way.
    return type.trackedByAi && target.role == Role::Destructible
        && std::ranges::any_of(known.starts, [&](NavPoint start) {
               standIn.stand(start);
               return blockerBetween(frame, enemy, standIn.player()) == target.entity;
           });
}

} // namespace

static NavPoint findGroundByAny(StandIn& standIn, Body target, const Array<Vec3>& stations, const Terrain& terrain,
                                float attackRange)
{
    for (const Vec3 station : stations) {
        target.position = station;
        if (const NavPoint spot = findStrikeGround(standIn.frame(), standIn.player(), target, attackRange, terrain))
            return spot;
    }
    return {};
}

NavPoint findStationGround(StandIn& standIn, const Body& target, std::span<const EdgeId> orders, const Terrain& terrain,
                           float attackRange)
{
    Array<Vec3> stations = stationsOf(standIn.frame(), target);
    std::ranges::copy(orderedStationsOf(standIn.frame(), target, orders), std::back_inserter(stations));
    return findGroundByAny(standIn, target, stations, terrain, attackRange);
}

NavPoint findFightingGround(StandIn& standIn, const Body& target, std::span<const EdgeId> orders,
                            std::span<const NavPoint> starts, float attackRange)
{
    const Frame& frame = standIn.frame();
    const NavView& nav = standIn.nav();
    const auto canWalkTo = [&](int cell) {
        return std::ranges::any_of(starts, [&](NavPoint start) { return nav.connects(start.cell, cell); });
    };
    const Terrain terrain{nav.graph(), canWalkTo};
    if (const NavPoint spot = findStationGround(standIn, target, orders, terrain, attackRange))
        return spot;
    // Off its post, it may come as near to the player as its own ground lets it.
    const bool isSent = isSentOff(frame.world, target, orders);
    Array<Vec3> approaches;
    for (const NavPoint start : isSent ? starts : std::span<const NavPoint>())
        approaches.push_back(frame.navOf(target).nearestReachable(target.cell, start.position).position);
    if (const NavPoint spot = findGroundByAny(standIn, target, approaches, terrain, attackRange))
        return spot;
    const bool walks = isSent || (target.mayWalk && target.cell != kNone && stationsOf(frame, target).count() <= 1);
    if (!walks)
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

bool canAnEnemyKill(StandIn& standIn, const Body& target, const Progression& known)
{
    const Frame& frame = standIn.frame();
    return std::ranges::any_of(frame.state.enemies, [&](BodyId index) {
        const Body& enemy = frame.state.bodies[index];
        return frame.world.areHostile(enemy.faction, target.faction) && frame.placerOf(enemy).mode != Mode::Debug
            && takesDamageFrom(frame, target, enemy.entity)
            && hasRuleFor(frame, enemy, known, {AbilityKind::Melee, AbilityKind::Ranged, AbilityKind::Area})
            && wouldHit(standIn, enemy, target, known);
    });
}

Array<EntityId> findTrippers(const Frame& frame, EntityId triggerActor, const Progression& known, int most)
{
    const Placed& trigger = frame.world.entities[triggerActor];
    const TagFilter& filter = trigger.filter;
    Array<EntityId> trippers;
    if (trigger.volume == kNone || !filter.mayPassEnemies())
        return trippers;
    for (int i = 0; i < frame.state.enemies.count() && trippers.count() < most; ++i) {
        const Body& enemy = frame.state.bodies[frame.state.enemies[i]];
        const auto trips = [&](const Body& moved) { return frame.trips(trigger.volume, moved); };
        const Array<EdgeId>& orders = known.prospects[enemy.entity].orders;
        const bool walks = enemy.mayWalk || isSentOff(frame.world, enemy, orders);
        if (frame.passes(filter, enemy)
            && (mayLeaveGround(frame.world, enemy, orders) || anywhereOrdered(frame, enemy, known, trips)
                || (walks && findGroundIn(frame, enemy, trigger.volume, terrainFrom(frame, enemy, enemy.cell)))))
            trippers.push_back(enemy.entity);
    }
    return trippers;
}

bool canBeAlerted(const Frame& frame, const Body& enemy, const Progression& known)
{
    const World& world = frame.world;
    const BodyType& type = frame.typeOf(enemy);
    const Prospect& own = known.prospects[enemy.entity];
    const Body& player = *frame.state.bodyOf(known.player);
    const auto isAlert = [&](EdgeId edge) { return world.wiring[edge].effect == Effect::Alert; };
    const auto drawsItIn = [&](const Body& other) {
        if (other.role == Role::Player || !other.alive)
            return false;
        if (world.areHostile(enemy.faction, other.faction))
            return frame.typeOf(other).trackedByAi && frame.typeOf(other).baseThreat > 0;
        return frame.typeOf(other).alertRange > 0 && known.prospects[other.entity].isAlerted;
    };
    if (own.isFought || std::ranges::any_of(own.orders, isAlert) || std::ranges::any_of(frame.state.bodies, drawsItIn))
        return true;
    if (!world.areHostile(enemy.faction, player.faction))
        return false;

    // One that goes about may be anywhere.
    const Mode mode = frame.placerOf(enemy).mode;
    if (mode == Mode::Patrol || mode == Mode::Wander || !own.orders.empty() || frame.markupSetOf(enemy.entity) != kNone)
        return true;
    const float senses = std::max(type.noticeRange, type.hearingRange) + type.height + frame.typeOf(player).height;
    Array<int> scratch;
    return bool(frame.navOf(player).graph().nearest(enemy.position, senses, scratch,
                                                    [&](int cell) { return known.reached[cell] != 0; }));
}

} // namespace garrison
