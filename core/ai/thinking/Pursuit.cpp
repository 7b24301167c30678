#include "core/ai/thinking/Pursuit.h"

#include "core/ai/movement/Courses.h"
#include "core/ai/senses/Blockers.h"
#include "core/ai/senses/Markup.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/thinking/Rules.h"

namespace garrison {

namespace {

void standAndFight(const Frame& frame, Body& enemy)
{
    halt(frame, enemy);
    enemy.activity = Activity::Fighting;
}

bool hasShot(const Frame& frame, const Body& enemy, const Attacker& attacker, const Threat& threat, const Body& target)
{
    // One that is walking goes a little inside its range, so that the target's next step does not take it out.
    const float range = attacker.shotRange * (enemy.activity == Activity::Chasing ? 0.9f : 1);
    return threat.rangedReachable
        && glm::distance(frame.eyeOf(enemy), frame.targetPointOf(target, threat.point)) <= range;
}

/// The spot to strike from, which is nearer than `longest` while the blow that it can use next is a shorter one.
MeleeSpot spotForNextStrike(const Frame& frame, const Body& enemy, Attacker attacker, const Threat& threat,
                            const MeleeSpot& longest)
{
    const Behaviour& behaviour = frame.behaviourOf(enemy);
    float& range = frame.state.mindOf(enemy).strikeRange = behaviour.strikeRange;
    const AbilityId next = longest.found && behaviour.shortestStrike < range ? nextStrike(frame, enemy) : kNone;
    if (next == kNone || frame.world.abilities[next].range >= range)
        return longest;
    ThinkRecord* record = std::exchange(attacker.record, nullptr);
    attacker.meleeRange = frame.world.abilities[next].range;
    const MeleeSpot nearer = findMeleeSpot(frame, attacker, *frame.state.bodyOf(threat.target), threat.point);
    if (!nearer.found)
        return longest;
    range = attacker.meleeRange;
    if (record)
        record->stepsInFor = next;
    return nearer;
}

void search(const Frame& frame, Body& enemy, const Attacker& attacker, Vec3 lastKnown)
{
    enemy.activity = Activity::Searching;
    if (glm::distance(lastKnown, attacker.post) > attacker.guardRange + attacker.meleeRange)
        halt(frame, enemy);
    // Having been there is enough: it does not fight other searchers for the very spot.
    else if (!headFor(frame, enemy, {lastKnown}, {.within = kArrived, .asNearAsItCan = true, .isShared = true}))
        frame.state.mindOf(enemy).course.retryAt = frame.now() + Course::kStuckAfter;
}

void goToMarkup(const Frame& frame, Body& enemy, MarkupMove move)
{
    const auto place = standAtMarkup(frame, enemy.entity, frame.state.mindOf(enemy).markup);
    bool isOnItsWay = false;
    if (place && move == MarkupMove::Walk)
        isOnItsWay = enemy.mayWalk && headFor(frame, enemy, *place, {.within = kArrived});
    else if (place)
        isOnItsWay = leaveGroundFor(frame, enemy, place->position, move == MarkupMove::Blink);
    else
        halt(frame, enemy);
    const Activity there = enemy.target == kNone ? Activity::Standing : Activity::Fighting;
    enemy.activity = isOnItsWay ? Activity::GoingToMarkup : there;
}

} // namespace

void followMarkup(const Frame& frame, Body& enemy)
{
    const MarkupSet& set = frame.world.fields<MarkupSet>(frame.markupSetOf(enemy.entity));
    Mind& mind = frame.state.mindOf(enemy);
    if (frame.isAppearing(enemy))
        return;
    if (frame.now() >= mind.askMarkupAt) {
        // Thinks do not fall on the interval, so the next is counted from when this one was due.
        const int late = std::min(frame.now() - mind.askMarkupAt, frame.world.settings().thinkFrames);
        mind.askMarkupAt = frame.now() - late + framesIn(set.interval);
        if (const EntityId best = chooseMarkup(frame, enemy.entity); std::exchange(mind.markup, best) != best)
            frame.report({.kind = EventKind::MarkupChosen, .who = enemy.entity, .place = best});
    }
    goToMarkup(frame, enemy, set.move);
}

bool walkToShot(const Frame& frame, Body& enemy)
{
    enemy.activity = Activity::SeekingShot;
    return headFor(frame, enemy, {frame.state.mindOf(enemy).shotSpot}, {});
}

void pursue(const Frame& frame, Body& enemy, const Attacker& attacker, const Threat& threat, const MeleeSpot& found)
{
    using Place = ReachRecord::Place;
    const Body& target = *frame.state.bodyOf(threat.target);
    Mind& mind = frame.state.mindOf(enemy);
    const bool wasClosing = mind.closing && mind.course.isOnLastLeg();
    const MeleeSpot spot = spotForNextStrike(frame, enemy, attacker, threat, found);
    mind.closing = false;

    if (spot.found && spot.place == Place::WhereItStands) {
        // The last steps are left to movement, which stops it well inside its range.
        mind.closing = true;
        if (!wasClosing)
            standAndFight(frame, enemy);
        return;
    }
    if (hasShot(frame, enemy, attacker, threat, target) && !(spot.found && frame.behaviourOf(enemy).prefersMelee)) {
        standAndFight(frame, enemy);
        return;
    }
    if (spot.found && hasSlippedAway(frame, threat)) {
        search(frame, enemy, attacker, threat.lastKnown);
    } else if (spot.found) {
        enemy.activity = threat.visible ? Activity::Chasing : Activity::Searching;
        mind.closing = spot.place == Place::UnderThePoint;
        headFor(frame, enemy, spot.ground, {.isShared = true});
    } else if (seekShot(frame, enemy, attacker, target) != ShotSearchResult::Found || !walkToShot(frame, enemy)) {
        standAndFight(frame, enemy);
    }
}

} // namespace garrison
