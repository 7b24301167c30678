#include "core/ai/senses/Threats.h"

#include "core/ai/shared/Bodies.h"
#include "core/ai/shared/Workspace.h"

#include "core/ai/shared/Interruptions.h"
#include <utility>

namespace garrison {

namespace {

bool isTableFull(const Frame& frame, const Body& enemy)
{
    return frame.state.mindOf(enemy).threatCount == frame.world.settings().maxThreats;
}

/// Of equals, the newest that is not the target.
const Threat& lowestThreat(const Frame& frame, const Body& enemy)
{
    const auto table = frame.threatsOf(enemy);
    return *std::ranges::min_element(table.rbegin(), table.rend(), {}, [&](const Threat& threat) {
        return std::pair(threat.threat, threat.target == enemy.target);
    });
}

void refresh(const Frame& frame, const Body& enemy, Threat& threat, Vec3 lastKnown)
{
    threat.lastKnown = lastKnown;
    threat.forgetAt = frame.now() + frame.typeOf(enemy).memory;
}

/// Whether `a` is a better target than `b`, reach aside.
bool outranks(const Frame& frame, const Body& enemy, const Threat& a, const Threat& b)
{
    if (a.threat != b.threat)
        return a.threat > b.threat;
    if (a.target == enemy.target || b.target == enemy.target)
        return a.target == enemy.target;
    const auto nearness = [&](const Threat& threat) {
        return std::pair(lengthSquared(frame.positionOf(threat.target) - enemy.position), threat.target);
    };
    return nearness(a) < nearness(b);
}

ChoiceRecord::Verdict verdictOn(const Threat& threat, const Threat* chosen, EntityId present, bool isMoving)
{
    using enum ChoiceRecord::Verdict;
    if (&threat == chosen)
        return threat.isReachable() ? Chosen : (isMoving ? KeptForMove : KeptOutOfReach);
    if (threat.threat <= 0)
        return NoThreat;
    if (!threat.isReachable() || !chosen)
        return Unreachable;
    if (threat.threat != chosen->threat)
        return threat.threat < chosen->threat ? LowerThreat : TooLittleToTurn;
    return chosen->target == present ? TieKeptPresent : TieFarther;
}

/// The target to take, given the one that the table alone would give.
const Threat* steadyChoice(const Frame& frame, const Body& enemy, const Threat* best)
{
    Mind& mind = frame.state.mindOf(enemy);
    const bool isSteady = frame.now() < mind.steadyUntil;
    const Threat* present = findThreat(frame.threatsOf(enemy), enemy.target);
    const Body* character = present ? frame.state.bodyOf(present->target) : nullptr;
    if (best && best != present && isSteady)
        mind.steadyUntil = frame.now() + kSteadyFor;
    if (best == present || !character || character->role == Role::Destructible || present->threat <= 0
        || (best && best->isBlocker))
        return best;
    mind.steadyUntil = frame.now() + kSteadyFor;
    const bool stays = present->isReachable() || frame.moveOf(enemy)
        ? best->threat < kSteadyTurnsFor * present->threat
        : frame.now() < mind.targetInReachAt + kSteadyWaitsFor;
    return isSteady && stays ? present : best;
}

void dropEntry(const Frame& frame, Body& enemy, const Threat& threat)
{
    const EntityId target = threat.target;
    const auto table = frame.threatsOf(enemy);
    assert(&threat >= table.data() && &threat < table.data() + table.size());
    const auto place = table.begin() + (&threat - table.data());
    std::copy(place + 1, table.end(), place);
    --frame.state.mindOf(enemy).threatCount;
    for (Threat& other : frame.threatsOf(enemy))
        other.blocker = other.blocker == target ? kNone : other.blocker;
    if (target == enemy.target && !frame.workspace.isThinking)
        chooseTarget(frame, enemy);
}

} // namespace

int roomToNotice(const Frame& frame, const Body& enemy, Role role)
{
    const auto table = frame.threatsOf(enemy);
    const auto taken = role == Role::Destructible
        ? std::ssize(table)
        : std::ranges::count_if(table, [](const Threat& threat) { return threat.threat > 0; });
    return frame.world.settings().maxThreats - static_cast<int>(taken);
}

bool noticeTarget(const Frame& frame, Body& enemy, const Body& target)
{
    // One at 0 may not push out another, or the two would change places at every think.
    if (isTableFull(frame, enemy)
        && (roomToNotice(frame, enemy, target.role) == 0 || frame.typeOf(target).baseThreat <= 0))
        return false;
    forceThreat(frame, enemy, target);
    return true;
}

Threat& forceThreat(const Frame& frame, Body& enemy, const Body& target)
{
    if (target.role != Role::Destructible && !frame.state.mindOf(enemy).isAlerted)
        frame.workspace.roused.push_back(enemy.entity);
    if (Threat* threat = findThreat(frame.threatsOf(enemy), target.entity))
        return *threat;
    if (isTableFull(frame, enemy))
        dropEntry(frame, enemy, lowestThreat(frame, enemy));
    ++frame.state.mindOf(enemy).threatCount;
    Threat& threat = frame.threatsOf(enemy).back();
    threat = {.target = target.entity, .threat = std::max(0.0f, frame.typeOf(target).baseThreat)};
    refresh(frame, enemy, threat, target.position);
    return threat;
}

void removeThreat(const Frame& frame, Body& enemy, const Threat& threat)
{
    dropEntry(frame, enemy, threat);
    const auto isCharacter = [&](const Threat& left) {
        return frame.world.entities[left.target].kind != Kind::Destructible;
    };
    if (Mind& mind = frame.state.mindOf(enemy); std::ranges::none_of(frame.threatsOf(enemy), isCharacter))
        mind.isAlerted = mind.hasReacted = false;
}

void giveTarget(const Frame& frame, Body& enemy, const Body& target, Vec3 lastKnown)
{
    wake(frame, enemy);
    if (!mayTrack(frame, enemy, target))
        return;
    Threat& threat = forceThreat(frame, enemy, target);
    threat.threat = std::max(threat.threat, frame.typeOf(target).baseThreat);
    refresh(frame, enemy, threat, lastKnown);
}

void setThreat(const Frame& frame, Body& enemy, const Body& target, float value)
{
    if (value >= 0 && mayTrack(frame, enemy, target)) {
        wake(frame, enemy);
        Threat& threat = forceThreat(frame, enemy, target);
        threat.threat = value;
        threat.isBlocker = false;
        // A taunt must work at once.
        frame.state.mindOf(enemy).steadyUntil = kNever;
    } else if (const Threat* threat = findThreat(frame.threatsOf(enemy), target.entity)) {
        removeThreat(frame, enemy, *threat);
    }
}

void provoke(const Frame& frame, Body& enemy, const Body* attacker, float healthLost)
{
    wake(frame, enemy);
    frame.state.mindOf(enemy).guardLiftedUntil = frame.now() + frame.typeOf(enemy).memory;
    if (!attacker || !mayTrack(frame, enemy, *attacker))
        return;
    Threat& threat = forceThreat(frame, enemy, *attacker);
    threat.threat += healthLost;
    refresh(frame, enemy, threat, attacker->position);
}

Threat* mostWanted(const Frame& frame, const Body& enemy)
{
    Threat* best = nullptr;
    for (Threat& threat : frame.threatsOf(enemy)) {
        if (threat.threat <= 0 || frame.state.bodyOf(threat.target)->role == Role::Destructible)
            continue;
        const bool reachDecides = best && threat.threat == best->threat && threat.isReachable() != best->isReachable();
        if (!best || (reachDecides ? threat.isReachable() : outranks(frame, enemy, threat, *best)))
            best = &threat;
    }
    return best;
}

void chooseTarget(const Frame& frame, Body& enemy, ThinkRecord* record)
{
    const bool isMoving = frame.moveOf(enemy) != nullptr;
    const Threat* best = nullptr;
    for (const Threat& threat : frame.threatsOf(enemy)) {
        const bool counts = threat.isReachable() || (isMoving && threat.target == enemy.target);
        if (threat.threat > 0 && counts && (!best || outranks(frame, enemy, threat, *best))
            && frame.state.bodyOf(threat.target))
            best = &threat;
    }
    best = steadyChoice(frame, enemy, best);
    for (const Threat& threat : record ? frame.threatsOf(enemy) : std::span<Threat>())
        record->choices.push_back({threat.target, verdictOn(threat, best, enemy.target, isMoving)});

    Mind& mind = frame.state.mindOf(enemy);
    mind.targetPoint = best ? best->point : 0;
    mind.targetInReachAt = best && best->isReachable() ? frame.now() : mind.targetInReachAt;
    const EntityId chosen = best ? best->target : kNone;
    if (std::exchange(enemy.target, chosen) == chosen)
        return;
    enemy.updateEvery = best ? frame.world.tierAt(0) : enemy.updateEvery;
    mind.closing = false;
    mind.waitingSince = kNever;
    if (mind.hasUnusedTurn)
        leaveTurn(frame, enemy);
    endMove(frame, enemy);
    if (best && !std::exchange(mind.hasReacted, true) && frame.state.entities[enemy.entity].order != Order::Go)
        mind.reactsUntil = frame.now() + frame.typeOf(enemy).reactionTime;
    frame.report({.kind = EventKind::TargetChanged, .who = enemy.entity, .target = chosen});
}

void sweepThreats(const Frame& frame)
{
    if (!std::exchange(frame.workspace.targetsChanged, false))
        return;
    for (Body& player : frame.players())
        player.target = frame.state.bodyOf(player.target) ? player.target : kNone;
    for (const BodyId index : frame.state.enemies) {
        Body& enemy = frame.state.bodies[index];
        const auto table = frame.threatsOf(enemy);
        const auto isGone = [&](const Threat& threat) {
            const Body* target = frame.state.bodyOf(threat.target);
            return !target || !frame.world.areHostile(enemy.faction, target->faction);
        };
        if (std::ranges::none_of(table, isGone))
            continue;
        // All who are gone are out of the running before the target's removal makes it pick again.
        for (Threat& threat : table)
            threat.threat = isGone(threat) ? -1 : threat.threat;
        for (auto threat = table.rbegin(); threat != table.rend(); ++threat) {
            if (threat->threat < 0)
                removeThreat(frame, enemy, *threat);
        }
    }
}

} // namespace garrison
