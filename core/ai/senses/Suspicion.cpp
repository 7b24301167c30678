#include "core/ai/senses/Suspicion.h"

#include "core/ai/senses/Noticing.h"
#include "core/ai/senses/Threats.h"

namespace garrison {

/// The share of notice_time in which a newcomer that near is noticed.
static float fillingTimeOf(const Suspicion& suspicion)
{
    return 1 - suspicion.nearness / 2;
}

int framesToSettleSuspicion(const Frame& frame, const Body& enemy)
{
    const Mind& mind = frame.state.mindOf(enemy);
    const Suspicion& suspicion = mind.suspicion;
    const float share =
        suspicion.seenAt == mind.lastThink ? (1 - suspicion.level) * fillingTimeOf(suspicion) : suspicion.level;
    return static_cast<int>(std::ceil(share * static_cast<float>(frame.typeOf(enemy).noticeTime)));
}

bool onlySuspects(const Frame& frame, const Body& enemy, const Body& newcomer)
{
    const BodyType& type = frame.typeOf(enemy);
    Mind& mind = frame.state.mindOf(enemy);
    if (type.noticeTime == 0 || mind.isAlerted || newcomer.role == Role::Destructible)
        return false;
    Suspicion& suspicion = mind.suspicion;
    const float nearness =
        std::max(0.0f, 1 - std::sqrt(squaredSightDistance(frame, enemy, newcomer)) / type.noticeRange);
    if (suspicion.seenAt != frame.now() || nearness > suspicion.nearness)
        suspicion = {suspicion.level, newcomer.entity, newcomer.position, frame.now(), nearness};
    return true;
}

void updateSuspicion(const Frame& frame, Body& enemy)
{
    constexpr float kRounding = 1e-4f;
    const int noticeTime = frame.typeOf(enemy).noticeTime;
    if (noticeTime == 0)
        return;
    Mind& mind = frame.state.mindOf(enemy);
    Suspicion& suspicion = mind.suspicion;
    if (mind.isAlerted) {
        suspicion = {.level = 1};
        return;
    }
    const int elapsed = mind.lastThink == kNever ? 0 : frame.now() - mind.lastThink;
    const float share = static_cast<float>(elapsed) / static_cast<float>(noticeTime);
    if (suspicion.seenAt != frame.now()) {
        suspicion.level -= share;
        suspicion = suspicion.level < kRounding ? Suspicion() : suspicion;
        return;
    }
    const bool wasLooking = suspicion.makesItLook();
    suspicion.level = std::min(1.0f, suspicion.level + share / fillingTimeOf(suspicion));
    if (suspicion.makesItLook() && !wasLooking)
        frame.report({.kind = EventKind::Suspicious, .who = enemy.entity, .target = suspicion.suspect});
    if (suspicion.level < 1 - kRounding || !noticeTarget(frame, enemy, *frame.state.bodyOf(suspicion.suspect)))
        return;
    if (ThinkRecord* record = frame.recordOf(enemy))
        std::ranges::find(record->notices, suspicion.suspect, &NoticeRecord::target)->verdict =
            NoticeRecord::Verdict::Seen;
    suspicion = {.level = 1};
}

} // namespace garrison
