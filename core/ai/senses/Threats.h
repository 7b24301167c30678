#pragma once

// An enemy's threat table: who enters and leaves it, and which entry is the target.

#include "core/ai/Questions.h"

namespace garrison {

/// Whether the target may be in the enemy's table at all.
inline bool mayTrack(const Frame& frame, const Body& enemy, const Body& target)
{
    return frame.typeOf(target).trackedByAi && frame.world.areHostile(enemy.faction, target.faction);
}

/// Whether the target has left, unseen, the place where the enemy last knew it to be.
inline bool hasSlippedAway(const Frame& frame, const Threat& threat)
{
    constexpr float kSamePlace = 1; // metres
    return !threat.visible && glm::distance(threat.lastKnown, frame.positionOf(threat.target)) > kSamePlace;
}

/// How many more characters, or destructibles, the enemy can notice.
int roomToNotice(const Frame& frame, const Body& enemy, Role role);
/// Enters a target that is not in the table, if there is room for it.
bool noticeTarget(const Frame& frame, Body& enemy, const Body& target);
/// The target's entry, which pushes out the lowest if need be. Other entries may move in memory.
Threat& forceThreat(const Frame& frame, Body& enemy, const Body& target);
/// If that was its target, the enemy picks again from what it knew at its last think.
void removeThreat(const Frame& frame, Body& enemy, const Threat& threat);

void giveTarget(const Frame& frame, Body& enemy, const Body& target, Vec3 lastKnown);
void setThreat(const Frame& frame, Body& enemy, const Body& target, float value);
/// What a hit does to an enemy's mind. The attacker may be null.
void provoke(const Frame& frame, Body& enemy, const Body* attacker, float healthLost);

void chooseTarget(const Frame& frame, Body& enemy, ThinkRecord* record = nullptr);

/// Takes those who have died, left or turned friendly out of every table and lock-on.
void sweepThreats(const Frame& frame);

} // namespace garrison
