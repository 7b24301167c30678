#include "core/ai/movement/Modes.h"

#include "core/ai/movement/Courses.h"
#include <utility>

namespace garrison {

namespace {

void guardPost(const Frame& frame, Body& enemy)
{
    Mind& mind = frame.state.mindOf(enemy);
    const bool isAway = headFor(frame, enemy, {mind.post}, {.within = kArrived, .asNearAsItCan = true});
    enemy.activity = isAway ? Activity::Returning : Activity::Standing;
    mind.look = mind.postFacing;
    if (!isAway && std::exchange(mind.isGoingHome, false))
        updateMayWalk(frame, enemy);
}

/// Beside the way of a leader who is about to walk into it.
NavPoint placeOutOfTheWay(const Frame& frame, const Body& enemy, const Body& leader)
{
    constexpr float kSecondsAhead = 0.8f;
    const Vec2 way = directionOr(leader.velocity, Vec2(0));
    const Vec2 offset = flat(enemy.position - leader.position);
    const float width = frame.typeOf(enemy).radius + frame.typeOf(leader).radius + kArrived;
    const float ahead = glm::dot(offset, way);
    const float aside = cross(offset, way);
    if (ahead <= 0 || ahead > width + kSecondsAhead * glm::length(leader.velocity) || std::abs(aside) >= width)
        return {};
    const NavView& nav = frame.navOf(enemy);
    for (const float side : {std::copysign(1.0f, aside), -std::copysign(1.0f, aside)}) {
        const Vec2 place = flat(enemy.position) + turned(way, {1, 0}) * (side * (width + kArrived) - aside);
        if (const NavView::Walk walk = nav.walkStraight(enemy.cell, flat(enemy.position), place); !walk.blocked)
            return nav.graph().pointAt(walk.cell, walk.position);
    }
    return {};
}

void followLeader(const Frame& frame, Body& enemy, const Body& leader)
{
    constexpr float kSetsOutAt = 2; // Metres between the two bodies,
    constexpr float kStopsAt = 1.2f; // and again.
    Mind& mind = frame.state.mindOf(enemy);
    const Vec3 towards = raised(leader.position, -leader.lift) - enemy.position;
    const float gap = glm::length(towards) - frame.typeOf(enemy).radius - frame.typeOf(leader).radius;
    const bool isComing = glm::dot(leader.velocity, flat(towards)) < 0;
    enemy.activity = Activity::Following;
    mind.look = directionOr(flat(towards), enemy.facing);
    if (const NavPoint aside = mind.course.onLink ? NavPoint() : placeOutOfTheWay(frame, enemy, leader))
        headFor(frame, enemy, aside, {});
    else if (gap > (mind.course.active && !isComing ? kStopsAt : kSetsOutAt))
        headFor(frame, enemy, {enemy.position + towards}, {.asNearAsItCan = true, .isShared = true});
    else
        halt(frame, enemy);
}

void advanceOnRoute(Mind& mind, Repeat repeat, int count)
{
    const int next = mind.routePoint + mind.routeStep;
    if (repeat == Repeat::Loop || (next >= 0 && next < count)) {
        mind.routePoint = next % count;
        return;
    }
    mind.routeStep = repeat == Repeat::PingPong && count > 1 ? -mind.routeStep : 0;
    mind.routePoint += mind.routeStep;
}

void patrol(const Frame& frame, Body& enemy, EntityId route)
{
    const Route& fields = frame.world.fields<Route>(route);
    const Array<Vec3>& points = frame.world.entities[route].points;
    Mind& mind = frame.state.mindOf(enemy);
    const bool wasPatrolling = enemy.activity == Activity::Patrolling;
    enemy.activity = Activity::Patrolling;
    const bool waits = wasPatrolling && frame.now() < mind.idleUntil;
    mind.stopFacing = waits ? mind.stopFacing : Vec2(0);
    mind.look = directionOr(mind.stopFacing, enemy.facing);
    if (waits)
        return;
    for (int tried = 0; tried <= points.count(); ++tried) {
        const Vec3 point = points[mind.routePoint];
        if (headFor(frame, enemy, {point}, {.within = kArrived}))
            return;
        const auto stop = std::ranges::find(fields.stops, mind.routePoint, &RouteStop::point);
        const double wait = stop == fields.stops.end() ? fields.wait : stop->wait.value_or(fields.wait);
        advanceOnRoute(mind, fields.repeat, points.count());
        // A point that it cannot get to is skipped without the wait.
        const bool staysForGood = mind.routeStep == 0 && stop != fields.stops.end();
        if ((wait > 0 || staysForGood) && glm::distance(enemy.position, point) < kNearGoal + NavGraph::kSnapRange) {
            halt(frame, enemy);
            mind.idleUntil = frame.now() + framesIn(wait);
            if (stop != fields.stops.end() && stop->yaw)
                mind.look = mind.stopFacing = facingOf(static_cast<float>(*stop->yaw));
            return;
        }
    }
    mind.idleUntil = frame.now() + kFramesPerSecond;
}

bool setOutWandering(const Frame& frame, Body& enemy, float range)
{
    const Mind& mind = frame.state.mindOf(enemy);
    const NavView& nav = frame.navOf(enemy);
    Random& random = frame.state.random;
    const float yaw = random.between(0, 360);
    const Vec2 offset = facingOf(yaw) * (range * std::sqrt(random.between(0, 1)));
    const NavPoint spot = nav.nearest(mind.post + atHeight(offset, 0), std::max(NavGraph::kSnapRange, range / 2));
    // Nobody strolls off a ledge that it cannot get back up.
    if (spot && enemy.cell != kNone && nav.graph().hasLeaps() && !nav.connects(spot.cell, enemy.cell))
        return false;
    if (!spot || glm::distance(spot.position, mind.post) > range || !headFor(frame, enemy, spot, {}))
        return false;
    // A spot just over a wall is not worth a walk out of its range.
    const float allowed = std::max(range + kArrived, glm::distance(enemy.position, mind.post));
    return allowed > 2 * range || std::ranges::all_of(mind.course.ahead(), [&](const Waypoint& waypoint) {
               return glm::distance(waypoint.position, mind.post) <= allowed;
           });
}

void wander(const Frame& frame, Body& enemy, float range)
{
    constexpr int kTries = 3;
    Mind& mind = frame.state.mindOf(enemy);
    const bool wasWandering = enemy.activity == Activity::Wandering;
    mind.look = enemy.facing;
    if (wasWandering && mind.course.stalledFor < Course::kStuckAfter
        && headFor(frame, enemy, {mind.course.goal}, {.within = kArrived}))
        return;
    if (wasWandering)
        mind.idleUntil = frame.now() + kFramesPerSecond + frame.state.random.below(2 * kFramesPerSecond);
    halt(frame, enemy);
    for (int tried = 0; tried < kTries && frame.now() >= mind.idleUntil; ++tried) {
        if (setOutWandering(frame, enemy, range)) {
            enemy.activity = Activity::Wandering;
            return;
        }
        halt(frame, enemy);
    }
    if (glm::distance(enemy.position, mind.post) > range + kArrived)
        guardPost(frame, enemy);
    else
        enemy.activity = Activity::Standing;
}

} // namespace

void followMode(const Frame& frame, Body& enemy)
{
    const Placer& placer = frame.placerOf(enemy);
    const EntityId route = frame.world.entities[enemy.entity].route;
    const EntityState& orders = frame.state.entities[enemy.entity];
    if (const Body* leader = orders.order == Order::Follow ? frame.state.bodyOf(orders.orderedWith) : nullptr)
        followLeader(frame, enemy, *leader);
    else if (placer.mode == Mode::Patrol && orders.order == Order::None && route != kNone
             && frame.state.entities[route].enabled && !frame.world.entities[route].points.empty())
        patrol(frame, enemy, route);
    else if (placer.mode == Mode::Wander)
        wander(frame, enemy, static_cast<float>(placer.wanderRange));
    else
        guardPost(frame, enemy);
}

} // namespace garrison
