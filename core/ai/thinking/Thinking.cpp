#include "core/ai/thinking/Thinking.h"

#include "core/ai/combat/Turns.h"
#include "core/ai/movement/Courses.h"
#include "core/ai/movement/Modes.h"
#include "core/ai/senses/Blockers.h"
#include "core/ai/senses/Senses.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/thinking/Pursuit.h"
#include "core/ai/thinking/Rules.h"
#include "core/base/Prefetch.h"

#include "core/ai/shared/Interruptions.h"
#include "core/ai/thinking/Alerts.h"
#include "core/ai/thinking/Hunts.h"
#include "core/ai/thinking/Moves.h"
#include "core/ai/thinking/Obedience.h"
#include <utility>

namespace garrison {

namespace {

/// Deaths leave some frames with more thinks than others. One that moves thinks early once, never late.
void evenOutLoad(const Frame& frame, std::span<const BodyId> thinkers)
{
    Array<int>& load = frame.state.thinkLoad;
    for (const BodyId index : thinkers) {
        int& phase = frame.state.bodies[index].thinkPhase;
        const int lighter = leastBusyPhase(frame);
        if (load[phase] <= load[lighter] + 1)
            return;
        --load[std::exchange(phase, lighter)];
        ++load[lighter];
    }
}

/// The entry whose memory clock has stood still since the last think, or kNone.
EntityId heldInMind(const Frame& frame, const Body& enemy)
{
    const Course& course = frame.state.mindOf(enemy).course;
    const bool isOnItsWay = course.active && course.stalledFor < Course::kStuckAfter;
    if (frame.moveOf(enemy))
        return enemy.target;
    if (enemy.activity == Activity::Searching)
        return isOnItsWay ? enemy.target : kNone;
    const Threat* wanted = enemy.activity == Activity::SeekingShot && isOnItsWay ? mostWanted(frame, enemy) : nullptr;
    return wanted ? wanted->target : kNone;
}

void updateMemory(const Frame& frame, Body& enemy, ThinkRecord* record)
{
    const Mind& mind = frame.state.mindOf(enemy);
    const EntityId held = heldInMind(frame, enemy);
    const int elapsed = std::min(frame.now() - mind.lastThink, frame.world.settings().thinkFrames);
    const bool dealsWithBlockers = enemy.target != kNone && frame.placerOf(enemy).mode != Mode::Debug;
    const int forgetAt = frame.now() + frame.typeOf(enemy).memory;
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
            threat->threat = std::max(0.0f, frame.typeOf(target).baseThreat);
            threat->forgetAt = forgetAt;
        } else if (frame.now() >= threat->forgetAt) {
            if (record)
                record->forgotten.push_back(threat->target);
            loseTrack(frame, enemy, *threat);
            removeThreat(frame, enemy, *threat);
        }
    }
}

/// What it does with no target, short of following its mode. Gives whether there was anything.
bool lookInto(const Frame& frame, Body& enemy, const BlockerRecord& blocker)
{
    Mind& mind = frame.state.mindOf(enemy);
    if (enemy.mayWalk && enemy.cell != kNone && blocker.verdict == BlockerRecord::Verdict::WalksToAShot) {
        walkToShot(frame, enemy);
        return true;
    }
    if (!mind.suspicion.makesItLook())
        return hunt(frame, enemy);
    halt(frame, enemy);
    enemy.activity = Activity::Suspicious;
    mind.look = directionOr(flat(mind.suspicion.where - enemy.position), enemy.facing);
    return true;
}

void fight(const Frame& frame, Body& enemy, const Attacker& attacker, bool gainedTurn)
{
    const Threat& threat = *findThreat(frame.threatsOf(enemy), enemy.target);
    if (makeMove(frame, enemy, threat, gainedTurn, attacker.record))
        return;
    const auto& spots = frame.workspace.senses->spots;
    pursue(frame, enemy, attacker, threat,
           std::ranges::find(spots, enemy.target, &std::pair<EntityId, MeleeSpot>::first)->second);
}

void decideWhereToGo(const Frame& frame, Body& enemy, const Attacker& attacker, const BlockerRecord& blocker)
{
    Mind& mind = frame.state.mindOf(enemy);
    if (frame.placerOf(enemy).mode == Mode::Debug)
        return;
    const bool gainedTurn = frame.behaviourOf(enemy).readsTurn && frame.workspace.turns->queue(frame, enemy);
    const bool usesMarkup = frame.markupSetOf(enemy.entity) != kNone;
    const bool walks = enemy.mayWalk && enemy.cell != kNone;
    if ((enemy.target != kNone || usesMarkup) && mind.hunt.phase != Hunt::Phase::None)
        mind.hunt = {};
    if (usesMarkup || !walks)
        endMove(frame, enemy);

    if (obey(frame, enemy)) {
        // An order comes before all else.
    } else if (usesMarkup) {
        followMarkup(frame, enemy);
    } else if (enemy.target != kNone && walks) {
        fight(frame, enemy, attacker, gainedTurn);
    } else if (enemy.target != kNone || !lookInto(frame, enemy, blocker)) {
        if (walks) {
            followMode(frame, enemy);
        } else {
            enemy.activity = enemy.target == kNone ? Activity::Standing : Activity::Fighting;
            mind.look = mind.postFacing;
        }
    }

    // It keeps its eyes on what it can see and cannot get at.
    const Threat* watched = findThreat(frame.threatsOf(enemy), enemy.target == kNone ? blocker.wanted : enemy.target);
    if (watched && (watched->visible || enemy.activity == Activity::Fighting))
        mind.look = directionOr(
            flat(frame.targetPointOf(*frame.state.bodyOf(watched->target), watched->point) - enemy.position),
            enemy.facing);
    else if (watched && enemy.activity == Activity::Moving)
        mind.look = directionOr(flat(watched->lastKnown - enemy.position), enemy.facing);
    else if (watched)
        mind.look = enemy.target == kNone ? mind.look : enemy.facing;
    enemy.rank = rankOf(frame, enemy);
    noteBusy(frame, enemy);
}

void thinkFor(const Frame& frame, Body& enemy, int& nextRay)
{
    Workspace& workspace = frame.workspace;
    const Attacker attacker = attackerOf(frame, enemy);
    const EntityId before = enemy.target;
    BlockerRecord blocker;
    if (frame.state.mindOf(enemy).threatCount > 0) {
        workspace.senses->spots.clear();
        for (Threat& threat : frame.threatsOf(enemy))
            workspace.senses->spots.emplace_back(
                threat.target, assessThreat(frame, enemy, attacker, threat, workspace.senses->sightRays, nextRay));
        updateMemory(frame, enemy, attacker.record);
        blocker = updateBlockers(frame, enemy, attacker);
        chooseTarget(frame, enemy, attacker.record);
        if (const Threat* left = enemy.target == kNone ? findThreat(frame.threatsOf(enemy), before) : nullptr)
            loseTrack(frame, enemy, *left);
    }
    if (attacker.record)
        attacker.record->blocker = blocker;
    if (before == kNone && enemy.target != kNone && attacker.type->alertRange > 0)
        raiseAlert(frame, enemy, blocker);
    decideWhereToGo(frame, enemy, attacker, blocker);
    runRules(frame, enemy, attacker.record);
    frame.state.mindOf(enemy).lastThink = frame.now();
}

} // namespace

void think(const Frame& frame)
{
    Workspace& workspace = frame.workspace;
    Array<BodyId>& thinkers = workspace.thinkers;
    const int phase = frame.now() % frame.state.thinkLoad.count();
    thinkers.clear();
    for (const BodyId index : frame.state.enemies) {
        const Body& enemy = frame.state.bodies[index];
        if (enemy.thinkPhase != phase)
            continue;
        thinkers.push_back(index);
        prefetch(frame.state.mindOf(enemy).threatCount);
        prefetch(frame.state.threats[frame.state.mindIndexOf(enemy) * frame.world.settings().maxThreats]);
        if (ThinkRecord* record = frame.recordOf(enemy))
            *record = {.frame = frame.now(), .behaviour = enemy.behaviour};
    }
    workspace.counts.thinks = thinkers.count();
    workspace.senses->shotWork = workspace.senses->spotWork = 0;
    workspace.turns->forget();

    workspace.isThinking = true;
    workspace.senses->noticing.run(frame, thinkers);
    workspace.senses->sightRays.clear();
    for (const BodyId index : thinkers) {
        const Body& enemy = frame.state.bodies[index];
        for (const Threat& threat : frame.threatsOf(enemy))
            addRaysToAssess(frame, enemy, threat, workspace.senses->sightRays);
    }
    workspace.senses->sightRays.cast(frame);
    int nextRay = 0;
    for (int i = 0; i < thinkers.count(); ++i) {
        const Body& next = frame.state.bodies[thinkers[std::min(i + 1, thinkers.count() - 1)]];
        prefetch(frame.state.mindOf(next), frame.state.entities[next.entity],
                 frame.world.entities[next.entity].markupSet, frame.world.authored(next.entity).fields);
        thinkFor(frame, frame.state.bodies[thinkers[i]], nextRay);
    }
    workspace.isThinking = false;

    deliverAlerts(frame);
    evenOutLoad(frame, thinkers);
}

} // namespace garrison
