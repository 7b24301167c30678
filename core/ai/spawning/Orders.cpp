#include "core/ai/spawning/Orders.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Interruptions.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

/// Has a live enemy drop whatever its placer's new `order` overrules.
void changeStation(const Frame& frame, Body& enemy)
{
    const Order order = frame.state.entities[enemy.entity].order;
    Mind& mind = frame.state.mindOf(enemy);
    if (order == Order::Go) {
        endAbility(frame, enemy);
        leaveTurn(frame, enemy);
    }
    if (order == Order::Hold) {
        mind.post = frame.groundOf(enemy).position;
        mind.postFacing = enemy.facing;
        mind.course.onLink = mind.course.onLink && enemy.cell != kNone;
    } else if (order == Order::None) {
        mind.post = mind.home;
        mind.postFacing = frame.world.entities[enemy.entity].facing;
    }
    mind.isGoingHome = order == Order::None && glm::distance(enemy.position, mind.home) > kArrived;
    mind.closing = false;
    mind.hunt = {};
    mind.markup = kNone;
    mind.askMarkupAt = frame.now();
    endMove(frame, enemy);
    halt(frame, enemy);
    updateMayWalk(frame, enemy);
    if (order != Order::Go && order != Order::Follow)
        return;
    wake(frame, enemy);
    // Its placer's despawn range says nothing of where it is now wanted.
    frame.state.entities[enemy.entity].called = true;
    enemy.mayDespawn = false;
}

Order stationOf(Effect order)
{
    if (order == Effect::Go)
        return Order::Go;
    return order == Effect::Follow ? Order::Follow : (order == Effect::Hold ? Order::Hold : Order::None);
}

} // namespace

Result<> checkOrder(const World& world, Effect effect, std::string_view with)
{
    if (effect == Effect::UseRules)
        return world.findRules(with) != kNone ? Result<>() : fail("with: there are no AI rules \"{}\"", with);
    if (effect != Effect::Go && effect != Effect::Follow && effect != Effect::UseMarkup)
        return {};
    const EntityId entity = world.find(with);
    if (entity == kNone)
        return fail("with: there is no entity \"{}\"", with);
    const Kind kind = world.entities[entity].kind;
    if (effect == Effect::Follow && kind != Kind::Player && kind != Kind::Placer)
        return fail("with: \"{}\" is not a player or a placer", with);
    if (effect == Effect::UseMarkup && kind != Kind::MarkupSet)
        return fail("with: \"{}\" is not a markup set", with);
    return {};
}

void giveOrder(const Frame& frame, EntityId placer, Effect order, std::string_view with)
{
    if (!checkOrder(frame.world, order, with))
        return;
    EntityState& orders = frame.state.entities[placer];
    Body* enemy = frame.state.bodyOf(placer);
    orders.orderedBy = frame.workspace.cause;
    if (order == Effect::UseRules) {
        orders.orderedRules = frame.world.findRules(with);
        return enemy ? updateBehaviour(frame, *enemy) : void();
    }
    if (order == Effect::Release && orders.order == Order::None)
        return;
    orders.order = stationOf(order);
    orders.orderedWith = order == Effect::Go || order == Effect::Follow ? frame.world.find(with) : kNone;
    orders.orderedMarkup = order == Effect::UseMarkup ? frame.world.find(with) : orders.orderedMarkup;
    if (enemy)
        changeStation(frame, *enemy);
}

void takeWaitingOrders(const Frame& frame, Body& enemy)
{
    updateBehaviour(frame, enemy);
    if (frame.state.entities[enemy.entity].order != Order::None)
        changeStation(frame, enemy);
}

} // namespace garrison
