#include "core/ai/combat/Projectiles.h"

#include "core/ai/combat/Landing.h"
#include "core/ai/shared/Rays.h"
#include "core/ai/shared/Workspace.h"

namespace garrison {

namespace {

Blow blowOf(const Projectile& shot)
{
    return {shot.ability, shot.by, shot.faction, shot.target, shot.position};
}

/// The first hostile character, barrier or target along the ray, and how far along. It flies through one who is safe.
BarrierTree::Hit firstMet(const Frame& frame, Projectile& shot, const Ray& ray, float widest)
{
    BarrierTree::Hit first{1, kNone};
    BarrierTree::Hit firstSafe{1, kNone};
    const auto consider = [&](const Body& body) {
        BarrierTree::Hit& nearest = frame.isSafe(body) ? firstSafe : first;
        if (const std::optional<float> entry = entryInto(frame, body, ray); entry && body.entity != shot.evadedBy)
            nearest = std::min(nearest, {*entry, body.entity});
    };
    frame.workspace.targets.forEachNear(frame, shot.faction, Side::Hostile, flat(ray.at(0.5f)),
                                        glm::distance(ray.from, ray.to) / 2 + widest, consider);
    // A grating stops no shot but one that is aimed at it.
    if (const Body* target = frame.state.bodyOf(shot.target); target && target->role == Role::Destructible)
        consider(*target);
    const auto barriers = barriersAlong(frame, ray);
    first = barriers.empty() ? first : std::min(first, barriers.front());
    if (firstSafe < first && isClearOfLevel(frame, {ray.from, ray.at(firstSafe.first)})) {
        shot.evadedBy = firstSafe.second;
        // What is thrown is evaded, or not, where it bursts.
        if (frame.world.abilities[shot.ability].kind != AbilityKind::Area)
            frame.report({.kind = EventKind::Evaded, .who = shot.evadedBy, .by = shot.by, .ability = shot.ability});
    }
    return first;
}

void notePassing(const Frame& frame, Projectile& shot, Vec3 reached)
{
    const Body* target = shot.hasPassed ? nullptr : frame.state.bodyOf(shot.target);
    if (!target)
        return;
    const Vec3 offset = frame.middleOf(*target) - reached;
    const float ahead = glm::dot(offset, shot.direction);
    shot.hasPassed = ahead < 0;
    shot.wide = glm::length(offset - shot.direction * ahead);
}

/// Gives whether its flight is over.
bool flyOn(const Frame& frame, Projectile& shot, const Ray& stretch, bool isBlocked, EntityId met)
{
    const AbilityPlan& ability = frame.world.abilities[shot.ability];
    // It is not known how far into a blocked stretch it got, so a blast is set off from the open end.
    const Vec3 reached = isBlocked ? stretch.from : stretch.to;
    // Another shot may have killed what it was about to hit.
    const EntityId victim = !isBlocked && frame.state.bodyOf(met) ? met : kNone;
    const bool hitsSolid = isBlocked || (met != kNone && frame.world.entities[met].obstacle != kNone);
    notePassing(frame, shot, reached);
    shot.left -= met == kNone ? ability.projectileSpeed : glm::distance(stretch.from, stretch.to);
    shot.position = reached;
    if (victim == kNone && !hitsSolid && shot.left > 0)
        return false;

    const bool isThrown = ability.kind == AbilityKind::Area;
    Judgement judged{Reason::OutOfRange,
                     ability.range,
                     shot.wide,
                     {stretch.from, stretch.to + shot.direction * ability.projectileSpeed}};
    Blow blow = blowOf(shot);
    if (!targetOf(frame, blow))
        judged.miss = Reason::TargetGone;
    else if (shot.evadedBy == shot.target && !isThrown)
        judged.miss = Reason::Evaded;
    else if (shot.hasPassed || (isThrown && !hitsSolid))
        judged.miss = Reason::Dodged;
    else if (hitsSolid)
        judged.miss = Reason::Blocked;
    // A shield is judged by the way that the shot came, and a blast must not start inside what it hit.
    blow.from -= shot.direction * (isThrown ? (hitsSolid && !isBlocked ? 0.01f : 0) : ability.range);
    if (isThrown)
        burst(frame, blow, judged, victim);
    else
        strike(frame, blow, judged, victim);
    return true;
}

} // namespace

std::optional<int> framesUntilHit(const Frame& frame, const Projectile& shot, const Body& victim)
{
    const AbilityPlan& ability = frame.world.abilities[shot.ability];
    if (!frame.world.areHostile(shot.faction, victim.faction) || shot.evadedBy == victim.entity)
        return {};
    const Ray flight{shot.position, shot.position + shot.direction * shot.left};
    std::optional<float> share = entryInto(frame, victim, flight);
    if (!share && ability.kind == AbilityKind::Area
        && glm::distance(flight.to, frame.middleOf(victim)) <= ability.radius)
        share = 1.0f;
    if (!share || !isClear(frame, {flight.from, flight.at(*share)}))
        return {};
    return 1 + static_cast<int>(*share * shot.left / ability.projectileSpeed);
}

void flyProjectiles(const Frame& frame)
{
    Array<Projectile>& shots = frame.state.projectiles;
    if (shots.empty())
        return;
    float widest = kTargetPointRadius;
    for (const BodyType& type : frame.world.types)
        widest = std::max(widest, type.radius);
    Flights& flights = *frame.workspace.flights;
    flights.stretches.clear();
    flights.met.clear();
    for (Projectile& shot : shots) {
        const float length = std::min(shot.left, frame.world.abilities[shot.ability].projectileSpeed);
        const Ray ray{shot.position, shot.position + shot.direction * length};
        const auto [fraction, met] = firstMet(frame, shot, ray, widest);
        flights.stretches.add({ray.from, ray.at(fraction)}, met);
        flights.met.push_back(met);
    }
    flights.stretches.cast(frame);
    int kept = 0;
    for (int i = 0; i < shots.count(); ++i) {
        if (!flyOn(frame, shots[i], flights.stretches.ray(i), flights.stretches.isBlocked(i), flights.met[i]))
            shots[kept++] = shots[i];
    }
    shots.setCount(kept);
}

} // namespace garrison
