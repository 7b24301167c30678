#pragma once

#include "core/ai/Simulation.h"
#include "core/ai/Trace.h"

namespace garrison {

/// What every system works on.
struct Frame {
    const World& world;
    State& state;
    Workspace& workspace;
    const Hooks& hooks;

    int now() const { return state.frame; }
    void report(Event event) const;

    const Archetype& archetypeOf(const Body& body) const { return world.archetypes[body.archetype]; }
    const Behaviour& behaviourOf(const Body& enemy) const
    {
        return archetypeOf(enemy).behaviours[enemy.thresholdsPassed];
    }
    const Placer& placerOf(const Body& enemy) const { return world.fields<Placer>(enemy.entity); }
    std::span<Threat> threatsOf(const Body& enemy) const { return state.threatsOf(world, enemy); }

    /// An agent's navmesh, with doors and walls as they stand now.
    const NavView& nav(int agent) const;
    const NavView& navOf(const Body& character) const { return nav(archetypeOf(character).agent); }

    /// Where a character of that agent's size stands if it is put at the point.
    NavPoint groundFor(int agent, Vec3 point) const { return nav(agent).groundFor(*world.level, point); }

    Vec3 eyeOf(const Body& character) const { return raised(character.position, archetypeOf(character).eyeHeight); }
    Vec3 middleOf(const Body& character) const { return raised(character.position, archetypeOf(character).height / 2); }
    Vec3 targetPointOf(const Body& body, int point) const
    {
        return body.position + turned(archetypeOf(body).targetPoints[point], body.facing);
    }

    /// Where it stands as far as paths go: the far end of a link that it is on.
    NavPoint groundOf(const Body& character) const;

    /// The way that a character's feet have come since the triggers last looked. A teleport leaves no trail.
    Ray trailOf(const Body& character) const
    {
        return {now() <= character.trailUntil ? character.trailFrom : character.position, character.position};
    }
    /// Whether a character is inside the volume, or has gone right through it since the triggers last looked.
    bool trips(int volume, const Body& character) const;
    /// Whether an enemy's spawn time is still running.
    bool isAppearing(const Body& enemy) const { return enemy.ability == kNone && now() < state.mindOf(enemy).freeAt; }

    /// The players' bodies, living or not.
    std::span<Body> players() const
    {
        return std::span(state.bodies).subspan(world.destructibles.size(), world.players.size());
    }
    /// Null if none is alive.
    Body* nearestPlayer(Vec3 point) const;
    /// Where an entity is now: its body if it has one, else where it was placed.
    Vec3 positionOf(int entity) const;
    bool passes(const TagFilter& filter, const Body& character) const;

    /// Where to record an enemy's present think, or null if nobody asked.
    ThinkRecord* recordOf(const Body& enemy) const;
};

} // namespace garrison
