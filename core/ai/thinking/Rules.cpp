#include "core/ai/thinking/Rules.h"

#include "core/ai/combat/Abilities.h"
#include "core/ai/combat/Aim.h"
#include "core/ai/combat/Turns.h"
#include "core/ai/senses/Scorer.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Workspace.h"

#include <utility>

namespace garrison {

namespace {

using RuleVerdict = RuleRecord::Verdict;

/// A rule's ability, and whom it would be used on.
struct Option {
    const Frame& frame;
    const Body& enemy;
    AbilityId id;
    const AbilityPlan& ability;
    const Body* target;
    int rule;
    bool counts = true; ///< False if it cannot run, and is scored only for an explanation.

    bool wasUsedLast() const
    {
        std::pair<int, int> last{kNever, kNone};
        for (const AbilityId each : frame.behaviourOf(enemy).abilities) {
            if (const int ready = frame.readyAt(enemy, each); ready > 0)
                last = std::max(last, {ready - frame.world.abilities[each].cooldown, frame.world.abilities[each].slot});
        }
        return last.second == ability.slot;
    }

    std::optional<float> operator()(Asking asking) const
    {
        const Vec3 targetFeet = target ? target->position : enemy.position;
        if (asking.input() == Measure::IsCurrent)
            return wasUsedLast();
        if (asking.input() == Measure::HostilesNear && ability.kind == AbilityKind::Area)
            return static_cast<float>(
                countHostilesNear(frame, enemy, ability.isShot ? targetFeet : enemy.position, ability.radius));
        asking.counts = asking.counts && counts;
        return Standpoint{frame, enemy, target, enemy.position, targetFeet, -1 - rule, true}(asking);
    }
};

/// What keeps an enemy from using any ability, or Runs.
RuleVerdict hindranceOf(const Frame& frame, const Body& enemy)
{
    const Mind& mind = frame.state.mindOf(enemy);
    if (frame.placerOf(enemy).mode == Mode::Debug)
        return RuleVerdict::NeverAttacks;
    if (frame.isStaggered(enemy))
        return RuleVerdict::Staggered;
    if (enemy.activity == Activity::Obeying && (mind.course.active || mind.course.onLink))
        return RuleVerdict::Obeying;
    if (enemy.ability != kNone)
        return RuleVerdict::Busy;
    if (frame.isCrossing(enemy))
        return RuleVerdict::Crossing;
    if (frame.isAppearing(enemy))
        return RuleVerdict::Spawning;
    return frame.now() < mind.reactsUntil ? RuleVerdict::Reacting : RuleVerdict::Runs;
}

/// What keeps it from using this one, or Runs. A heal's target is found here.
RuleVerdict hindranceOf(Option& option)
{
    const auto& [frame, enemy, id, ability, target, rule, counts] = option;
    const Mind& mind = frame.state.mindOf(enemy);
    if (frame.now() < frame.readyAt(enemy, id))
        return RuleVerdict::CoolingDown;
    if (ability.kind == AbilityKind::Support) {
        option.target = friendToHeal(frame, enemy, ability);
        return option.target ? RuleVerdict::Runs : RuleVerdict::NobodyToHeal;
    }
    if (ability.kind == AbilityKind::Defend)
        return mind.threatCount > 0 ? RuleVerdict::Runs : RuleVerdict::NoTarget;
    if (!target)
        return RuleVerdict::NoTarget;
    const RuleVerdict reach = judgeStart(frame, enemy, ability, *target, mind.targetPoint);
    return reach != RuleVerdict::Runs || canFaceInTime(frame, enemy, ability, *target) ? reach : RuleVerdict::NotFacing;
}

} // namespace

AbilityId nextStrike(const Frame& frame, const Body& enemy)
{
    const Behaviour& behaviour = frame.behaviourOf(enemy);
    AbilityId best;
    std::tuple<int, float, float> least;
    for (int index = 0; index < behaviour.rules.count(); ++index) {
        const RulePlan& rule = behaviour.rules[index];
        const AbilityPlan& ability = frame.world.abilities[rule.ability];
        const Option option{frame, enemy, rule.ability, ability, frame.state.bodyOf(enemy.target), index};
        // The distance is what stepping in would change.
        const auto measure = [&](const Asking& asking) {
            return asking.input() == Measure::Distance ? std::nullopt : option(asking);
        };
        const float score = ability.isStrike() ? weigh(rule.weight, rule.considerations, measure, nullptr) : 0;
        const int readyAt = frame.readyAt(enemy, rule.ability);
        const std::tuple order(std::max(frame.now(), readyAt), -score, -ability.range);
        if (score > 0 && (best == kNone || order < least)) {
            best = rule.ability;
            least = order;
        }
    }
    return best;
}

void runRules(const Frame& frame, Body& enemy, ThinkRecord* record)
{
    const Behaviour& behaviour = frame.behaviourOf(enemy);
    Mind& mind = frame.state.mindOf(enemy);
    const RuleVerdict hindrance = hindranceOf(frame, enemy);
    if (record)
        record->isCrossing = frame.isCrossing(enemy);
    RuleRecord best{.rule = kNone};
    bool waits = false;
    for (int index = 0; index < behaviour.rules.count() && (record || hindrance == RuleVerdict::Runs); ++index) {
        const RulePlan& rule = behaviour.rules[index];
        Option option{frame, enemy, rule.ability, frame.world.abilities[rule.ability], frame.state.bodyOf(enemy.target),
                      index};
        RuleRecord tried{.rule = index, .verdict = hindrance == RuleVerdict::Runs ? hindranceOf(option) : hindrance};
        if (!record && tried.verdict != RuleVerdict::Runs)
            continue;
        tried.target = option.target ? option.target->entity : kNone;
        option.counts = tried.verdict == RuleVerdict::Runs;
        tried.score = weigh(rule.weight, rule.considerations, option, record ? &tried.factors : nullptr);
        if (tried.verdict == RuleVerdict::Runs) {
            tried.verdict = tried.score > 0 ? RuleVerdict::Outscored : RuleVerdict::Vetoed;
            if (tried.score > 0 && option.ability.takesTurn && !frame.workspace.turns->mayStrike(frame, enemy)) {
                tried.verdict = RuleVerdict::WaitsItsTurn;
                waits = true;
            } else if (tried.score > best.score) {
                best = {.rule = index, .target = tried.target, .score = tried.score};
            }
        }
        if (record)
            record->rules.push_back(std::move(tried));
    }
    // One whose rules read has_turn queues from farther off: see Turns::queue().
    if (!waits && !behaviour.readsTurn)
        mind.waitingSince = kNever;
    else if (waits && mind.waitingSince == kNever)
        mind.waitingSince = frame.now();
    if (best.rule == kNone)
        return;
    if (record)
        record->rules[best.rule].verdict = RuleVerdict::Runs;
    startAbility(frame, enemy, behaviour.rules[best.rule].ability, best.target);
}

} // namespace garrison
