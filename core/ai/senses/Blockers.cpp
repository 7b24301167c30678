#include "core/ai/senses/Blockers.h"

#include "core/ai/senses/Senses.h"
#include "core/ai/senses/Threats.h"

#include <utility>

namespace garrison {

namespace {

EntityId blockerOfWay(const Frame& frame, const Body& enemy, Attacker attacker, const Body& wanted)
{
    if (!attacker.ground)
        return kNone;
    const World& world = frame.world;
    const NavView& nav = frame.navOf(enemy);
    Breach& breach = frame.workspace.senses->breach;
    const auto isBreakable = [&](int obstacle) { return mayBreak(frame, enemy, world.obstacleEntities[obstacle]); };
    breach.search(nav, attacker.ground, std::ref(isBreakable));
    attacker.breach = &breach;
    attacker.breaker = &enemy;
    attacker.record = nullptr;
    for (int point = 0; point < frame.typeOf(wanted).targetPoints.count(); ++point) {
        if (const MeleeSpot spot = findMeleeSpot(frame, attacker, wanted, point); spot.found) {
            const int obstacle = breach.firstObstacle(nav, spot.ground.cell);
            return obstacle == kNone ? spot.barrier : world.obstacleEntities[obstacle];
        }
    }
    return kNone;
}

EntityId blockerOfView(const Frame& frame, const Body& enemy, const Body& wanted)
{
    const BodyType& type = frame.typeOf(enemy);
    for (int point = 0; point < frame.typeOf(wanted).targetPoints.count(); ++point) {
        const Ray ray{frame.eyeOf(enemy), frame.targetPointOf(wanted, point)};
        if (frame.behaviourOf(enemy).missileRange <= 0 || glm::distance(ray.from, ray.to) > type.aiRange)
            continue;
        const auto barriers = barriersAlong(frame, ray);
        if (!barriers.empty()
            && std::ranges::all_of(barriers, [&](const auto& hit) { return mayBreak(frame, enemy, hit.second); })
            && isClearOfLevel(frame, ray))
            return barriers.front().second;
    }
    return kNone;
}

/// Enters the blocker in the table if the enemy can attack it.
Threat* takeOn(const Frame& frame, Body& enemy, EntityId blocker, EntityId wanted)
{
    if (Threat* entry = findThreat(frame.threatsOf(enemy), blocker))
        return entry->isReachable() ? entry : nullptr;
    Threat assessed{.target = blocker};
    const MeleeSpot spot = assessThreat(frame, enemy, assessed);
    // In a table of one, it would push out the very character that it is in the way of.
    if (!assessed.isReachable() || frame.world.settings().maxThreats == 1)
        return nullptr;
    frame.workspace.senses->spots.emplace_back(blocker, spot);
    const float threat = std::exchange(findThreat(frame.threatsOf(enemy), wanted)->threat, kInfinity);
    Threat& entry = forceThreat(frame, enemy, *frame.state.bodyOf(blocker)) = assessed;
    findThreat(frame.threatsOf(enemy), wanted)->threat = threat;
    return &entry;
}

} // namespace

ShotSearchResult seekShot(const Frame& frame, const Body& enemy, const Attacker& attacker, const Body& target)
{
    // One search may flood the level, so a frame starts no more of them once it has done this much.
    constexpr int kShotWorkPerFrame = 2000;
    constexpr int kSeekAgainAfter = 5 * kFramesPerSecond;
    Mind& mind = frame.state.mindOf(enemy);
    if (!attacker.mayWalk || attacker.shotRange <= 0)
        return ShotSearchResult::NoSpot;
    // One that searches must find its target for itself.
    if (attacker.type->searchTime > 0 && hasSlippedAway(frame, *findThreat(frame.threatsOf(enemy), target.entity)))
        return ShotSearchResult::NoSpot;
    const bool isThere = mind.hasShotSpot && glm::distance(enemy.position, mind.shotSpot) < 0.5f;
    const bool isStale = frame.now() - mind.shotSoughtAt > kSeekAgainAfter
        || mind.shotNavVersion != frame.state.navVersion
        || glm::distance(mind.shotTarget, target.position) > (isThere ? 0.05f : 1.5f);
    if (isStale && frame.workspace.senses->shotWork < kShotWorkPerFrame) {
        const NavPoint spot = findShotSpot(frame, attacker, target);
        mind.hasShotSpot = bool(spot);
        mind.shotSpot = spot.position;
        mind.shotTarget = target.position;
        mind.shotSoughtAt = frame.now();
        mind.shotNavVersion = frame.state.navVersion;
    } else if (isStale && !mind.hasShotSpot && mind.shotSoughtAt == kNever) {
        return ShotSearchResult::MustWait;
    }
    return mind.hasShotSpot ? ShotSearchResult::Found : ShotSearchResult::NoSpot;
}

BlockerRecord findBlocker(const Frame& frame, const Body& enemy, const Attacker& attacker, const Body& wanted)
{
    using enum BlockerRecord::Verdict;
    if (!frame.workspace.structures.hasTrackedDestructibles())
        return {NothingToBreak, wanted.entity};

    BlockerRecord record{CutsTheView, wanted.entity, blockerOfView(frame, enemy, wanted)};
    if (record.blocker == kNone)
        record = {CutsTheWay, wanted.entity, blockerOfWay(frame, enemy, attacker, wanted)};
    if (record.blocker == kNone)
        return {NothingToBreak, wanted.entity};
    return record;
}

EntityId blockerBetween(const Frame& frame, const Body& enemy, const Body& wanted)
{
    Threat blocker{.target = findBlocker(frame, enemy, attackerOf(frame, enemy), wanted).blocker};
    if (blocker.target != kNone)
        assessThreat(frame, enemy, blocker);
    return blocker.isReachable() ? blocker.target : kNone;
}

bool canGetAt(const Frame& frame, const Body& enemy, const Body& target)
{
    Threat threat{.target = target.entity};
    assessThreat(frame, enemy, threat);
    return threat.isReachable() || findShotSpot(frame, attackerOf(frame, enemy), target)
        || (target.role != Role::Destructible && blockerBetween(frame, enemy, target) != kNone);
}

BlockerRecord updateBlockers(const Frame& frame, Body& enemy, const Attacker& attacker)
{
    using enum BlockerRecord::Verdict;
    for (Threat& threat : frame.threatsOf(enemy)) {
        threat.blocker = kNone;
        if (std::exchange(threat.isBlocker, false))
            threat.threat = std::max(0.0f, frame.typeOf(*frame.state.bodyOf(threat.target)).baseThreat);
    }
    const Threat* entry = mostWanted(frame, enemy);
    if (!entry || entry->isReachable() || (entry->target == enemy.target && frame.moveOf(enemy)))
        return {NotNeeded, entry ? entry->target : kNone};
    const Body& wanted = *frame.state.bodyOf(entry->target);
    if (const auto shot = seekShot(frame, enemy, attacker, wanted); shot != ShotSearchResult::NoSpot)
        return {shot == ShotSearchResult::Found ? WalksToAShot : WaitsToSeekAShot, wanted.entity};
    const BlockerRecord record = findBlocker(frame, enemy, attacker, wanted);
    if (record.blocker == kNone)
        return record;
    Threat* blocker = takeOn(frame, enemy, record.blocker, wanted.entity);
    if (!blocker)
        return {CannotBeReached, wanted.entity, record.blocker};
    Threat& character = *findThreat(frame.threatsOf(enemy), wanted.entity);
    character.blocker = record.blocker;
    blocker->isBlocker = true;
    blocker->threat = character.threat + 1;
    blocker->lastKnown = frame.positionOf(record.blocker);
    blocker->forgetAt = frame.now() + frame.typeOf(enemy).memory;
    return record;
}

} // namespace garrison
