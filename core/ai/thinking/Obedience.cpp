#include "core/ai/thinking/Obedience.h"

#include "core/ai/movement/Courses.h"

namespace garrison {

namespace {

/// One that markup has taken off the ground flies back to it, near the point, before it can walk again. Gives whether
/// it is still in the air.
bool comeDown(const Frame& frame, Body& enemy, Vec3 point)
{
    const NavPoint ground = frame.groundFor(frame.typeOf(enemy).agent, point);
    if (leaveGroundFor(frame, enemy, ground ? ground.position : point, false))
        return true;
    enemy.cell = ground.cell;
    updateMayWalk(frame, enemy);
    return false;
}

/// Gives whether it is there.
bool goTo(const Frame& frame, Body& enemy, EntityId place)
{
    const Vec3 point = frame.positionOf(place);
    if (enemy.cell == kNone && !enemy.posed)
        return !comeDown(frame, enemy, point);
    const Body* character =
        frame.world.entities[place].kind == Kind::Destructible ? nullptr : frame.state.bodyOf(place);
    const float beside = character ? frame.typeOf(*character).radius + frame.typeOf(enemy).radius + 2 * kArrived : 0;
    if (glm::distance(enemy.position, point) <= beside) {
        halt(frame, enemy);
        return true;
    }
    if (headFor(frame, enemy, {point}, {.within = kArrived, .asNearAsItCan = true}) || enemy.cell == kNone)
        return false;
    // Cut off from the place, it waits as near as it can get for a way to open.
    const NavPoint ground = frame.groundFor(frame.typeOf(enemy).agent, point);
    return !frame.state.mindOf(enemy).course.onLink
        && (!ground || frame.navOf(enemy).connects(enemy.cell, ground.cell));
}

} // namespace

bool obey(const Frame& frame, Body& enemy)
{
    EntityState& orders = frame.state.entities[enemy.entity];
    if (orders.order == Order::None && orders.orderedMarkup == kNone)
        return false;
    Mind& mind = frame.state.mindOf(enemy);
    if (orders.order == Order::Go) {
        enemy.activity = Activity::Obeying;
        if (!goTo(frame, enemy, orders.orderedWith))
            return true;
        orders.order = Order::Posted;
        mind.post = enemy.position;
        mind.postFacing = frame.world.entities[orders.orderedWith].facing;
        updateMayWalk(frame, enemy);
        frame.report({.kind = EventKind::Arrived, .who = enemy.entity, .place = orders.orderedWith});
        return false;
    }
    // A follower's guard range is round its leader.
    if (const Body* leader = orders.order == Order::Follow ? frame.state.bodyOf(orders.orderedWith) : nullptr)
        mind.post = raised(leader->position, -leader->lift);
    const EntityId set = frame.markupSetOf(enemy.entity);
    const bool mustWalk =
        orders.order == Order::Follow || (set != kNone && frame.world.fields<MarkupSet>(set).move == MarkupMove::Walk);
    if (!mustWalk || enemy.cell != kNone || enemy.posed)
        return false;
    enemy.activity = Activity::Obeying;
    return comeDown(frame, enemy, set == kNone ? mind.post : frame.world.entities[set].position);
}

} // namespace garrison
