#include "core/ai/movement/Control.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/shared/Bodies.h"
#include <utility>

namespace garrison {

namespace {

void giveMotion(const Frame& frame, Body& enemy)
{
    enemy.posed = true;
    frame.state.mindOf(enemy).steering = {atHeight(enemy.velocity, 0), enemy.facing, {enemy.position, enemy.cell}};
}

/// The game may have left it anywhere, and one that walks never leaves the navmesh.
void takeMotionBack(const Frame& frame, Body& enemy)
{
    Mind& mind = frame.state.mindOf(enemy);
    NavPoint ground = frame.groundOf(enemy);
    const bool flies = !ground && !enemy.mayWalk && frame.markupSetOf(enemy.entity) != kNone;
    if (!ground && !flies) {
        const NavPoint home = frame.groundFor(frame.typeOf(enemy).agent, mind.home);
        ground = home ? frame.navOf(enemy).nearestReachable(home.cell, enemy.position) : ground;
    }
    enemy.posed = false;
    enemy.lift = 0;
    enemy.jostled = mind.course.bumped = true;
    mind.steering = {};
    if (ground && !mind.course.onLink) {
        enemy.position = ground.position;
        enemy.cell = ground.cell;
    }
    if (!flies)
        updateMayWalk(frame, enemy);
}

void setTiming(const Frame& frame, Body& enemy, bool isGames)
{
    const bool wasGames = std::exchange(enemy.isTimedByGame, isGames);
    Mind& mind = frame.state.mindOf(enemy);
    // One that a `land` step has just made due stays so.
    if (enemy.ability == kNone || mind.landsAt == kNever || (wasGames && mind.landsAt == frame.now()))
        return;
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    if (isGames) {
        mind.windUpLeft = wasGames ? mind.windUpLeft : mind.landsAt - frame.now();
        awaitLanding(frame, enemy);
    } else if (wasGames) {
        if (mind.windUpLeft != kNone)
            mind.startedAt = frame.now() + mind.windUpLeft - ability.windUp;
        mind.landsAt = std::max(frame.now(), mind.startedAt + ability.windUp);
        mind.freeAt = mind.landsAt + ability.duration + ability.recovery;
        enemy.rootedUntil = std::min(enemy.rootedUntil, mind.freeAt);
        enemy.restUntil = std::min(enemy.restUntil, mind.freeAt);
    }
}

} // namespace

void awaitLanding(const Frame& frame, Body& enemy)
{
    // A game that took the timing only by posing may know nothing of `land`, so the enemy gives the ability up at last.
    constexpr int kPatience = 5 * kFramesPerSecond;
    Mind& mind = frame.state.mindOf(enemy);
    const AbilityPlan& ability = frame.world.abilities[enemy.ability];
    const bool wasAsked = frame.state.controlOf(enemy.entity).timing == Control::Word::Game;
    mind.freeAt = wasAsked ? -kNever : mind.startedAt + ability.windUp + kPatience;
    mind.landsAt = mind.freeAt + 1;
    if (ability.holdsStill() && enemy.cell != kNone)
        enemy.restUntil = mind.freeAt;
}

void handOver(const Frame& frame, Body& enemy, const Control& control)
{
    using enum Control::Word;
    if (control.motion == Game && !enemy.posed)
        giveMotion(frame, enemy);
    else if (control.motion == Core && enemy.posed)
        takeMotionBack(frame, enemy);
    if (control.timing != Unsaid)
        setTiming(frame, enemy, control.timing == Game);
}

} // namespace garrison
