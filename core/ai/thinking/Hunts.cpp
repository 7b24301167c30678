#include "core/ai/thinking/Hunts.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/senses/HidingPlaces.h"
#include "core/ai/senses/Noticing.h"
#include "core/ai/senses/Spots.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/senses/Ways.h"
#include "core/ai/shared/Rays.h"

namespace garrison {

namespace {

constexpr int kGlanceLasts = 70; // frames

NoiseRecord listenTo(const Frame& frame, const Body& enemy, Vec3 point, float range)
{
    using enum NoiseRecord::Verdict;
    // Or the floor that it was made on would muffle it.
    constexpr float kAboveFloor = 0.3f; // metres
    const Order order = frame.state.entities[enemy.entity].order;
    const float distance = glm::distance(enemy.position, point);
    if (distance > range)
        return {TooFar, distance, range};
    if (enemy.activity == Activity::Asleep || enemy.target != kNone)
        return {enemy.target == kNone ? Asleep : HasTarget};
    if (order == Order::Go || order == Order::Follow)
        return {HasOrder};
    if (frame.placerOf(enemy).mode == Mode::Debug)
        return {InDebugMode};
    if (isClear(frame, {frame.eyeOf(enemy), raised(point, kAboveFloor)}))
        return {InAClearLine, distance, range};
    const float way = Ways(frame, enemy).lengthTo(frame.groundFor(frame.typeOf(enemy).agent, point));
    return {way <= range ? AlongTheNavmesh : Muffled, way, range};
}

/// Gives whether it is still on its way.
bool walkOn(const Frame& frame, Body& enemy, NavPoint goal, bool isShared)
{
    const Course& course = frame.state.mindOf(enemy).course;
    if (enemy.mayWalk && enemy.cell != kNone && course.stalledFor < Course::kStuckAfter
        && headFor(frame, enemy, goal, {.within = kArrived, .asNearAsItCan = true, .isShared = isShared}))
        return true;
    halt(frame, enemy);
    return course.onLink && enemy.cell != kNone;
}

void goToClue(const Frame& frame, Body& enemy)
{
    Mind& mind = frame.state.mindOf(enemy);
    Hunt& hunt = mind.hunt;
    enemy.activity = Activity::Investigating;
    const Vec3 fromPost = hunt.centre - mind.post;
    const float share = std::min(1.0f, frame.guardRangeOf(enemy) / std::max(glm::length(fromPost), kArrived));
    if (walkOn(frame, enemy, {share == 1 ? hunt.centre : mind.post + fromPost * share}, true)
        || !mayLookForSpots(frame))
        return;
    const int searchTime = frame.typeOf(enemy).searchTime;
    hunt.phase = Hunt::Phase::Looking;
    hunt.endsAt = frame.now() + searchTime;
    hunt.turnsAt = frame.now() + kGlanceLasts;
    if (glm::distance(enemy.position, hunt.centre) > kArrived)
        mind.look = directionOr(flat(hunt.centre - enemy.position), enemy.facing);
    if (enemy.mayWalk && searchTime > 0)
        findHidingPlaces(frame, enemy);
    frame.report({.kind = EventKind::Searching, .who = enemy.entity});
}

void lookAround(const Frame& frame, Body& enemy)
{
    // No multiple of it is soon a whole turn, so each glance is a new one.
    constexpr float kGlance = 110; // degrees
    Mind& mind = frame.state.mindOf(enemy);
    Hunt& hunt = mind.hunt;
    enemy.activity = Activity::Looking;
    const auto isOnItsWay = [&] {
        const NavPoint place = hunt.spot == kNone ? NavPoint() : hidingPlaceOf(frame, enemy, hunt.spot);
        return place && walkOn(frame, enemy, place, false);
    };
    if (isOnItsWay() || !mayLookForSpots(frame))
        return;
    hunt.spot = nextHidingPlace(frame, enemy);
    if (!isOnItsWay() && frame.now() >= hunt.turnsAt) {
        mind.look = turned(enemy.facing, facingOf(kGlance));
        hunt.turnsAt = frame.now() + kGlanceLasts;
    }
}

bool isLost(const Frame& frame, const Threat& threat)
{
    return !threat.visible && threat.threat > 0 && frame.world.entities[threat.target].kind != Kind::Destructible;
}

void giveUp(const Frame& frame, Body& enemy)
{
    Hunt& hunt = frame.state.mindOf(enemy).hunt;
    const auto table = frame.threatsOf(enemy);
    for (auto threat = table.rbegin(); hunt.clue == Hunt::Clue::LostTarget && threat != table.rend(); ++threat) {
        if (isLost(frame, *threat) && !hears(frame, enemy, *frame.state.bodyOf(threat->target)))
            removeThreat(frame, enemy, *threat);
    }
    hunt = {};
    halt(frame, enemy);
    frame.report({.kind = EventKind::GaveUp, .who = enemy.entity});
}

} // namespace

void makeNoise(const Frame& frame, Vec3 point, float range)
{
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        const NoiseRecord noise = listenTo(frame, enemy, point, range);
        if (frame.hooks.trace && frame.hooks.trace->wants(enemy.entity))
            frame.hooks.trace->noises[enemy.entity] = noise;
        if (noise.isHeard())
            frame.state.mindOf(enemy).hunt = {Hunt::Phase::Going, Hunt::Clue::Noise, point};
    }
}

void loseTrack(const Frame& frame, const Body& enemy, const Threat& threat)
{
    Hunt& present = frame.state.mindOf(enemy).hunt;
    const bool isAtIt = present.phase != Hunt::Phase::None && present.clue == Hunt::Clue::LostTarget;
    if (frame.typeOf(enemy).searchTime > 0 && !isAtIt && isLost(frame, threat)
        && frame.state.entities[enemy.entity].order != Order::Go)
        present = {Hunt::Phase::Going, Hunt::Clue::LostTarget, threat.lastKnown};
}

bool hunt(const Frame& frame, Body& enemy)
{
    Hunt& present = frame.state.mindOf(enemy).hunt;
    if (present.phase == Hunt::Phase::Going)
        goToClue(frame, enemy);
    if (present.phase == Hunt::Phase::Looking && frame.now() < present.endsAt)
        lookAround(frame, enemy);
    else if (present.phase == Hunt::Phase::Looking)
        giveUp(frame, enemy);
    return present.phase != Hunt::Phase::None;
}

} // namespace garrison
