#pragma once

#include "core/ai/Simulation.h"
#include "core/ai/Trace.h"

#include <ranges>

namespace garrison {

/// What every stage of a frame works on.
struct Frame {
    const World& world;
    State& state;
    Workspace& workspace;
    const Hooks& hooks;

    int now() const { return state.frame; }
    EntityId find(std::string_view name) const { return state.find(world, name); }
    /// Adds the frame's number, and the cause of what is being done.
    void report(Event event) const;

    const BodyType& typeOf(const Body& body) const { return world.types[body.type]; }
    const Behaviour& behaviourOf(const Body& enemy) const { return world.behaviours[enemy.behaviour]; }
    /// The frame in which the enemy's cooldown on that ability ends.
    int& readyAt(const Body& enemy, AbilityId ability) const
    {
        return state.cooldownsOf(world, enemy)[static_cast<std::size_t>(world.abilities[ability].slot)];
    }
    const Placer& placerOf(const Body& enemy) const { return world.fields<Placer>(enemy.entity); }
    std::span<Threat> threatsOf(const Body& enemy) const { return state.threatsOf(world, enemy); }

    /// An agent's navmesh, with doors and walls as they stand now.
    const NavView& nav(int agent) const;
    const NavView& navOf(const Body& character) const { return nav(typeOf(character).agent); }

    /// Where a character of that agent's size stands if it is put at the point.
    NavPoint groundFor(int agent, Vec3 point) const { return nav(agent).groundFor(*world.level, point); }

    /// The share of its height, and of its speed, that a crouch leaves it.
    static float statureOf(const Body& body) { return body.crouching ? 0.5f : 1; }
    Vec3 eyeOf(const Body& character) const
    {
        return raised(character.position, typeOf(character).eyeHeight * statureOf(character));
    }
    Vec3 middleOf(const Body& character) const { return raised(character.position, typeOf(character).height / 2); }
    Vec3 targetPointOf(const Body& body, int point) const
    {
        return body.position + turned(typeOf(body).targetPoints[point], body.facing) * Vec3(1, statureOf(body), 1);
    }

    /// Whether it is on a nav link or in a leap, where nothing stops it. A flier never is.
    bool isCrossing(const Body& character) const
    {
        return state.mindOf(character).course.onLink && character.cell != kNone;
    }
    /// Where it stands as far as paths go: the far end of a link that it is on.
    NavPoint groundOf(const Body& character) const;

    /// The way that a character's feet have come since the triggers last looked. A teleport leaves no trail.
    Ray trailOf(const Body& character) const
    {
        return {now() <= character.trailUntil ? character.trailFrom : character.position, character.position};
    }
    /// Whether a character is inside the volume, or has gone right through it since the triggers last looked.
    bool trips(EntityId volume, const Body& character) const;
    /// Whether an enemy's spawn time is still running.
    bool isAppearing(const Body& enemy) const { return now() < state.mindOf(enemy).appearsUntil; }

    /// The players' bodies, living or not.
    auto players() const
    {
        return std::views::transform(state.players,
                                     [&bodies = state.bodies](BodyId id) -> Body& { return bodies[id]; });
    }
    /// Calls `visit(id, body)` for each living player and enemy.
    template <typename Visit>
    void forEachCharacter(Visit visit) const
    {
        for (const BodyId id : IdRange<BodyId>{state.bodies.count() - state.minds.count(), state.bodies.count()}) {
            if (const Body& body = state.bodies[id]; body.alive && body.role != Role::Destructible)
                visit(id, body);
        }
    }
    /// Null if none is alive.
    Body* nearestPlayer(Vec3 point) const;
    /// Where an entity is now: its body if it has one, else where it was placed.
    Vec3 positionOf(EntityId entity) const;
    bool passes(const TagFilter& filter, const Body& character) const;

    /// A placer's own markup set, or the one that an order has given it, or kNone.
    EntityId givenMarkupSetOf(EntityId placer) const
    {
        const EntityId ordered = state.entities[placer].orderedMarkup;
        return ordered != kNone ? ordered : world.entities[placer].markupSet;
    }
    /// That set if the enemy moves by it now, or kNone.
    EntityId markupSetOf(EntityId placer) const
    {
        const EntityId set = givenMarkupSetOf(placer);
        return set != kNone && state.entities[placer].order == Order::None && state.entities[set].enabled ? set : kNone;
    }
    /// By its placer or by an order.
    bool holdsPosition(const Body& enemy) const
    {
        const Order order = state.entities[enemy.entity].order;
        const bool isSent = order == Order::Go || order == Order::Follow || state.mindOf(enemy).isGoingHome;
        return order == Order::Hold || (placerOf(enemy).holdPosition && !isSent);
    }
    /// How far from its post an enemy may now walk to fight.
    float guardRangeOf(const Body& enemy) const
    {
        const double range = placerOf(enemy).guardRange;
        return range > 0 && now() >= state.mindOf(enemy).guardLiftedUntil ? static_cast<float>(range) : kInfinity;
    }
    /// Null if it is making none.
    const MovePlan* moveOf(const Body& enemy) const
    {
        const int move = state.mindOf(enemy).manoeuvre.move;
        return move == kNone ? nullptr : &behaviourOf(enemy).moves[move];
    }
    bool isStaggered(const Body& character) const { return now() < state.mindOf(character).staggeredUntil; }
    bool isDodging(const Body& body) const
    {
        return body.role == Role::Player && now() < state.mindOf(body).dodge.endsAt;
    }
    /// Whether it is in the frames of a dodge in which nothing hits it.
    bool isSafe(const Body& body) const
    {
        if (!isDodging(body))
            return false;
        const int age = now() - state.mindOf(body).dodge.startedAt;
        return age >= typeOf(body).dodge.safeFrom && age < typeOf(body).dodge.safeUntil;
    }
    /// What is left of it.
    float poiseOf(const Body& character) const;
    /// Whether it holds one of max_attackers turns at its target, or there is no limit.
    bool hasTurn(const Body& enemy) const;

    /// Where to record an enemy's present think, or null if nobody asked.
    ThinkRecord* recordOf(const Body& enemy) const;
};

} // namespace garrison
