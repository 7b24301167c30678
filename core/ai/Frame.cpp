#include "core/ai/Frame.h"

#include "core/ai/shared/Workspace.h"

namespace garrison {

void Frame::report(Event event) const
{
    assert(event.who != kNone);
    event.frame = now();
    event.cause = workspace.cause;
    workspace.events.push_back(event);
}

const NavView& Frame::nav(int agent) const
{
    return workspace.structures.nav(agent);
}

NavPoint Frame::groundOf(const Body& character) const
{
    if (character.cell == kNone)
        return {character.position, kNone};
    if (const Course& course = state.mindOf(character).course; course.onLink)
        return {course.linkEnd, character.cell};
    if (character.posed) {
        const NavGraph& graph = navOf(character).graph();
        return graph.pointAt(character.cell, graph.clampInto(character.cell, flat(character.position)));
    }
    return {character.position, character.cell};
}

bool Frame::trips(EntityId volume, const Body& character) const
{
    if (world.volumeContains(volume, middleOf(character)))
        return true;
    const Ray feet = trailOf(character);
    const Ray middle{raised(feet.from, typeOf(character).height / 2), middleOf(character)};
    return feet.from != feet.to && world.volumeMeets(volume, middle) && !world.volumeContains(volume, middle.from);
}

float Frame::poiseOf(const Body& character) const
{
    const Mind& mind = state.mindOf(character);
    const BodyType& type = typeOf(character);
    if (isStaggered(character))
        return 0;
    return now() - mind.hitAt >= type.poiseTime ? type.poise : type.poise - mind.poiseLost;
}

bool Frame::hasTurn(const Body& enemy) const
{
    const Mind& mind = state.mindOf(enemy);
    return world.settings().maxAttackers == 0 || (now() < mind.turnEndsAt && mind.turnTarget == enemy.target);
}

Body* Frame::nearestPlayer(Vec3 point) const
{
    Body* nearest = nullptr;
    float least = kInfinity;
    for (Body& player : players()) {
        if (const float gap = lengthSquared(player.position - point); player.alive && gap < least) {
            least = gap;
            nearest = &player;
        }
    }
    return nearest;
}

Vec3 Frame::positionOf(EntityId entity) const
{
    const BodyId body = state.entities[entity].body;
    return body != kNone ? state.bodies[body].position : world.entities[entity].position;
}

bool Frame::passes(const TagFilter& filter, const Body& character) const
{
    return filter.passes(character.role == Role::Player, character.role == Role::Enemy, character.faction,
                         world.entities[character.entity].tags);
}

ThinkRecord* Frame::recordOf(const Body& enemy) const
{
    return hooks.trace && hooks.trace->wants(enemy.entity) ? &hooks.trace->thinks[enemy.entity] : nullptr;
}

} // namespace garrison
