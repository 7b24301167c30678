#include "core/replay/Decisions.h"

#include "core/ai/Questions.h"

#include <algorithm>

namespace garrison {

static const ThinkRecord* thinkIn(Timeline& timeline, const Body& enemy, int frame)
{
    if (frame < timeline.firstFrame())
        return nullptr;
    const std::optional<ThinkRecord>& think = timeline.retrace(enemy.entity, frame, frame).think;
    return think ? &*think : nullptr;
}

const ThinkRecord* moveChoiceOf(Timeline& timeline, const Body& enemy)
{
    const Manoeuvre& made = timeline.state().mindOf(enemy).manoeuvre;
    if (made.move != kNone)
        return thinkIn(timeline, enemy, made.takenAt);
    const auto has = [](const ThinkRecord* think, MoveRecord::Verdict verdict) {
        return think && std::ranges::count(think->moves, verdict, &MoveRecord::verdict) > 0;
    };
    const ThinkRecord* think = timeline.thinkOf(enemy.entity);
    if (has(think, MoveRecord::Verdict::SetAside) && !has(think, MoveRecord::Verdict::NoSpot))
        think = thinkIn(timeline, enemy, made.triesAgainAt - kSeeksSpotsAgainAfter);
    return has(think, MoveRecord::Verdict::NoSpot) ? think : nullptr;
}

const ThinkRecord* abilityChoiceOf(Timeline& timeline, const Body& enemy)
{
    constexpr int kLongestCombo = 8;
    const World& world = timeline.world();
    const auto begunBy = [&](int frame) { return timeline.history().latest(EventKind::Ability, enemy.entity, frame); };
    const Event* begun = enemy.ability == kNone ? nullptr : begunBy(timeline.frame());
    for (int step = 0; begun && step < kLongestCombo; ++step) {
        const ThinkRecord* think = thinkIn(timeline, enemy, begun->frame);
        const auto beganIt = [&](const RuleRecord& rule) {
            return rule.verdict == RuleRecord::Verdict::Runs
                && world.behaviours[think->behaviour].rules[rule.rule].ability == begun->ability;
        };
        if (think && std::ranges::any_of(think->rules, beganIt))
            return think;
        const Event* before = begunBy(begun->frame - 1);
        begun = before && world.abilities[before->ability].next == begun->ability ? before : nullptr;
    }
    return nullptr;
}

std::vector<const SpotScore*> spotsByScore(const MoveRecord& move)
{
    std::vector<const SpotScore*> spots;
    spots.reserve(move.spots.size());
    for (const SpotScore& spot : move.spots)
        spots.push_back(&spot);
    const SpotScore* best = move.best == kNone ? nullptr : &move.spots[move.best];
    std::ranges::stable_sort(spots, std::greater(),
                             [best](const SpotScore* spot) { return std::pair(spot == best, spot->score); });
    return spots;
}

} // namespace garrison
