#include "core/ai/thinking/Thinking.h"

#include "core/ai/Workspace.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/thinking/Blockers.h"
#include "core/ai/thinking/Markup.h"
#include "core/ai/thinking/Modes.h"
#include "core/ai/thinking/Pursuit.h"
#include "core/ai/thinking/Rules.h"
#include "core/ai/thinking/Threats.h"
#include "core/base/Prefetch.h"

#include <utility>

namespace garrison {

namespace {

int leastBusyPhase(const Frame& frame)
{
    const Array<int>& load = frame.state.thinkLoad;
    const auto present = load.begin() + std::max(0, frame.now()) % load.count();
    const auto later = std::min_element(present, load.end());
    const auto next = std::min_element(load.begin(), present);
    return static_cast<int>((next != present && *next < *later ? next : later) - load.begin());
}

/// Deaths leave some frames with more thinks than others. One that moves thinks early once, never late.
void evenOutLoad(const Frame& frame, std::span<const int> thinkers)
{
    Array<int>& load = frame.state.thinkLoad;
    for (const int index : thinkers) {
        int& phase = frame.state.bodies[index].thinkPhase;
        const int lighter = leastBusyPhase(frame);
        if (load[phase] <= load[lighter] + 1)
            return;
        --load[std::exchange(phase, lighter)];
        ++load[lighter];
    }
}

/// The entry whose memory clock has stood still since the last think, or kNone.
int heldInMind(const Frame& frame, const Body& enemy)
{
    const Course& course = frame.state.mindOf(enemy).course;
    const bool isOnItsWay = course.active && course.stalledFor < kStuckAfter;
    if (enemy.activity == Activity::Searching)
        return isOnItsWay ? enemy.target : kNone;
    const Threat* wanted = enemy.activity == Activity::SeekingShot && isOnItsWay ? mostWanted(frame, enemy) : nullptr;
    return wanted ? wanted->target : kNone;
}

void updateMemory(const Frame& frame, Body& enemy, ThinkRecord* record)
{
    const Mind& mind = frame.state.mindOf(enemy);
    const int held = heldInMind(frame, enemy);
    const int elapsed = std::min(frame.now() - mind.lastThink, frame.world.settings().thinkFrames);
    const bool dealsWithBlockers = enemy.target != kNone && frame.placerOf(enemy).mode != Mode::Debug;
    const int forgetAt = frame.now() + frame.archetypeOf(enemy).memory;
    const auto table = frame.threatsOf(enemy);
    for (auto threat = table.rbegin(); threat != table.rend(); ++threat) {
        const Body& target = *frame.state.bodyOf(threat->target);
        const bool isHeard = hears(frame, enemy, target);
        if (threat->visible || isHeard)
            threat->lastKnown = target.position;
        if (threat->visible || threat->isBlocker) {
            threat->forgetAt = forgetAt;
        } else if (threat->target == held || (dealsWithBlockers && threat->blocker == enemy.target)) {
            threat->forgetAt = std::min(threat->forgetAt + elapsed, forgetAt);
        } else if (frame.now() >= threat->forgetAt && isHeard) {
            // It is forgotten and noticed again in one think.
            threat->threat = std::max(0.0f, frame.archetypeOf(target).baseThreat);
            threat->forgetAt = forgetAt;
        } else if (frame.now() >= threat->forgetAt) {
            if (record)
                record->forgotten.push_back(threat->target);
            removeThreat(frame, enemy, *threat);
        }
    }
}

void raiseAlert(const Frame& frame, const Body& enemy, const BlockerRecord& blocker)
{
    const int target = blocker.blocker == enemy.target ? blocker.wanted : enemy.target;
    const Vec3 lastKnown = findThreat(frame.threatsOf(enemy), target)->lastKnown;
    frame.workspace.alerts.push_back({frame.state.indexOf(enemy), target, lastKnown});
}

/// A squad that is called together leaves the queue one by one, and the first may have its target before the rest
/// appear.
void alertQueuedFriends(const Frame& frame, const Body& enemy, int target)
{
    const World& world = frame.world;
    for (const int placer : frame.state.spawnQueue) {
        const Placed& placed = world.entities[placer];
        int& given = frame.state.entities[placer].instigator;
        if (given == kNone && placed.archetype != kNone
            && !world.areHostile(enemy.faction, world.archetypes[placed.archetype].faction)
            && glm::distance(placed.position, enemy.position) <= frame.archetypeOf(enemy).alertRange)
            given = target;
    }
}

void deliverAlerts(const Frame& frame)
{
    for (const Workspace::Alert& alert : frame.workspace.alerts) {
        const Body& enemy = frame.state.bodies[alert.enemy];
        const float range = frame.archetypeOf(enemy).alertRange;
        alertQueuedFriends(frame, enemy, alert.target);
        Array<int>& friends = frame.workspace.found;
        friends.clear();
        frame.workspace.targets.forEachNear(frame, enemy.faction, Side::Friendly, flat(enemy.position), range,
                                            [&](const Body& other) {
                                                if (other.role == Role::Enemy && &other != &enemy
                                                    && glm::distance(other.position, enemy.position) <= range)
                                                    friends.push_back(other.entity);
                                            });
        std::ranges::sort(friends);
        for (const int other : friends)
            giveTarget(frame, *frame.state.bodyOf(other), *frame.state.bodyOf(alert.target), alert.lastKnown);
    }
    frame.workspace.alerts.clear();
}

void decideWhereToGo(const Frame& frame, Body& enemy, const Attacker& attacker, const BlockerRecord& blocker)
{
    Mind& mind = frame.state.mindOf(enemy);
    if (frame.placerOf(enemy).mode == Mode::Debug)
        return;
    if (markupSetOf(frame, enemy.entity) != kNone) {
        followMarkup(frame, enemy);
    } else if (!enemy.mayWalk || enemy.cell == kNone) {
        enemy.activity = enemy.target == kNone ? Activity::Standing : Activity::Fighting;
        mind.look = frame.world.entities[enemy.entity].facing;
    } else if (enemy.target != kNone) {
        const auto& spots = frame.workspace.spots;
        pursue(frame, enemy, attacker, *findThreat(frame.threatsOf(enemy), enemy.target),
               std::ranges::find(spots, enemy.target, &std::pair<int, MeleeSpot>::first)->second);
    } else if (blocker.verdict == BlockerRecord::Verdict::WalksToAShot) {
        walkToShot(frame, enemy);
    } else {
        followMode(frame, enemy);
    }

    // It keeps its eyes on what it can see and cannot get at.
    const Threat* watched = findThreat(frame.threatsOf(enemy), enemy.target == kNone ? blocker.wanted : enemy.target);
    if (watched && (watched->visible || enemy.activity == Activity::Fighting))
        mind.look = directionOr(
            flat(frame.targetPointOf(*frame.state.bodyOf(watched->target), watched->point) - enemy.position),
            enemy.facing);
    else if (watched)
        mind.look = enemy.target == kNone ? mind.look : enemy.facing;
    enemy.rank = rankOf(frame, enemy);
    noteBusy(frame, enemy);
}

void thinkFor(const Frame& frame, Body& enemy, int& nextRay)
{
    Workspace& workspace = frame.workspace;
    const Attacker attacker = attackerOf(frame, enemy);
    const int before = enemy.target;
    BlockerRecord blocker;
    if (frame.state.mindOf(enemy).threatCount > 0) {
        workspace.spots.clear();
        for (Threat& threat : frame.threatsOf(enemy))
            workspace.spots.emplace_back(threat.target,
                                         assessThreat(frame, enemy, attacker, threat, workspace.sightRays, nextRay));
        updateMemory(frame, enemy, attacker.record);
        blocker = updateBlockers(frame, enemy, attacker);
        chooseTarget(frame, enemy, attacker.record);
    }
    if (attacker.record)
        attacker.record->blocker = blocker;
    if (before == kNone && enemy.target != kNone && attacker.archetype->alertRange > 0)
        raiseAlert(frame, enemy, blocker);
    decideWhereToGo(frame, enemy, attacker, blocker);
    runRules(frame, enemy, attacker.record);
    frame.state.mindOf(enemy).lastThink = frame.now();
}

} // namespace

void think(const Frame& frame)
{
    Workspace& workspace = frame.workspace;
    Array<int>& thinkers = workspace.thinkers;
    const int phase = frame.now() % frame.state.thinkLoad.count();
    thinkers.clear();
    for (const int index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        if (enemy.thinkPhase != phase)
            continue;
        thinkers.push_back(index);
        prefetch(frame.state.mindOf(enemy).threatCount);
        prefetch(frame.state.threats[frame.state.mindIndexOf(enemy) * frame.world.settings().maxThreats]);
        if (ThinkRecord* record = frame.recordOf(enemy))
            *record = {.frame = frame.now(), .phase = enemy.thresholdsPassed};
    }
    workspace.counts.thinks = thinkers.count();
    workspace.shotWork = 0;
    workspace.turns.forget();

    workspace.isThinking = true;
    workspace.noticing.run(frame, thinkers);
    workspace.sightRays.clear();
    for (const int index : thinkers) {
        const Body& enemy = frame.state.bodies[index];
        for (const Threat& threat : frame.threatsOf(enemy))
            addSightRays(frame, enemy, *frame.state.bodyOf(threat.target), workspace.sightRays);
    }
    workspace.sightRays.cast(frame);
    int nextRay = 0;
    for (int i = 0; i < thinkers.count(); ++i) {
        const Body& next = frame.state.bodies[thinkers[std::min(i + 1, thinkers.count() - 1)]];
        prefetch(frame.state.mindOf(next));
        prefetch(frame.world.entities[next.entity].markupSet);
        prefetch(frame.world.authored(next.entity).fields);
        thinkFor(frame, frame.state.bodies[thinkers[i]], nextRay);
    }
    workspace.isThinking = false;

    deliverAlerts(frame);
    evenOutLoad(frame, thinkers);
}

void wake(const Frame& frame, Body& enemy)
{
    if (enemy.thinkPhase != kNone)
        return;
    enemy.activity = Activity::Standing;
    enemy.thinkPhase = leastBusyPhase(frame);
    ++frame.state.thinkLoad[enemy.thinkPhase];
}

} // namespace garrison
