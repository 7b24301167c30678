#include "core/ai/movement/Modes.h"

#include "core/ai/movement/Courses.h"

namespace garrison {

namespace {

void guardPost(const Frame& frame, Body& enemy)
{
    Mind& mind = frame.state.mindOf(enemy);
    const bool isAway = headFor(frame, enemy, {mind.post}, {.within = kArrived, .asNearAsItCan = true});
    enemy.activity = isAway ? Activity::Returning : Activity::Standing;
    mind.look = frame.world.entities[enemy.entity].facing;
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
    mind.look = enemy.facing;
    if (wasPatrolling && frame.now() < mind.idleUntil)
        return;
    for (int tried = 0; tried <= points.count(); ++tried) {
        const Vec3 point = points[mind.routePoint];
        if (headFor(frame, enemy, {point}, {.within = kArrived}))
            return;
        advanceOnRoute(mind, fields.repeat, points.count());
        // A point that it cannot get to is skipped without the wait.
        if (fields.wait > 0 && glm::distance(enemy.position, point) < kNearGoal + NavGraph::kSnapRange) {
            halt(frame, enemy);
            mind.idleUntil = frame.now() + framesIn(fields.wait);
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
    if (placer.mode == Mode::Patrol && route != kNone && frame.state.entities[route].enabled
        && !frame.world.entities[route].points.empty())
        patrol(frame, enemy, route);
    else if (placer.mode == Mode::Wander)
        wander(frame, enemy, static_cast<float>(placer.wanderRange));
    else
        guardPost(frame, enemy);
}

} // namespace garrison
