#include "core/ai/thinking/Rules.h"

#include "core/ai/combat/Abilities.h"
#include "core/ai/combat/Turns.h"
#include "core/ai/movement/Courses.h"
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
    const Threat* threat; ///< The entry of the enemy's own target.

    bool wasUsedLast() const
    {
        std::pair<int, int> last{kNever, kNone};
        for (const AbilityId each : frame.behaviourOf(enemy).abilities) {
            if (const int ready = frame.readyAt(enemy, each); ready > 0)
                last = std::max(last, {ready - frame.world.abilities[each].cooldown, frame.world.abilities[each].slot});
        }
        return last.second == ability.slot;
    }

    std::optional<float> operator()(Measure input) const
    {
        const Vec3 towards = target ? target->position - enemy.position : Vec3(0);
        switch (input) {
        case Measure::Distance:
            return target ? glm::length(towards) : frame.typeOf(enemy).aiRange;
        case Measure::OwnHealth:
            return healthShareOf(frame, enemy);
        case Measure::TargetHealth:
            return target ? healthShareOf(frame, *target) : 1;
        case Measure::TargetVisible:
            return threat && threat->visible;
        case Measure::MeleeReachable:
            return threat && threat->meleeReachable;
        case Measure::RangedReachable:
            return threat && threat->rangedReachable;
        case Measure::UnderAttack:
            return isUnderAttack(frame, enemy);
        case Measure::HostilesNear:
            return static_cast<float>(countHostilesNear(
                frame, enemy,
                ability.kind == AbilityKind::Area && ability.isShot ? enemy.position + towards : enemy.position,
                ability.kind == AbilityKind::Area ? ability.radius : frame.typeOf(enemy).defenseRange));
        case Measure::Angle:
            return degreesBetween(atHeight(enemy.facing, 0), atHeight(flat(towards), 0));
        case Measure::Height:
            return towards.y;
        case Measure::IsCurrent:
            return wasUsedLast();
        case Measure::Travel:
            break;
        }
        return remainingOn(frame.state.mindOf(enemy).course, enemy.position);
    }
};

/// The friend in range and in the open who has the least of its health left.
const Body* friendToHeal(const Frame& frame, const Body& enemy, const AbilityPlan& ability)
{
    auto& hurt = frame.workspace.wounded;
    hurt.clear();
    frame.workspace.targets.forEachNear(
        frame, enemy.faction, Side::Friendly, flat(enemy.position), ability.range, [&](const Body& other) {
            if (const float share = healthShareOf(frame, other); share < 1 && &other != &enemy)
                hurt.emplace_back(share, other.entity);
        });
    std::ranges::sort(hurt);
    for (const auto& [share, entity] : hurt) {
        if (const Body* other = frame.state.bodyOf(entity); canLand(frame, enemy, ability, *other, 0))
            return other;
    }
    return nullptr;
}

/// What keeps an enemy from using any ability, or Runs.
RuleVerdict hindranceOf(const Frame& frame, const Body& enemy)
{
    const Mind& mind = frame.state.mindOf(enemy);
    if (frame.placerOf(enemy).mode == Mode::Debug)
        return RuleVerdict::NeverAttacks;
    if (enemy.ability != kNone || (mind.course.onLink && enemy.cell != kNone))
        return RuleVerdict::Busy;
    return frame.isAppearing(enemy) ? RuleVerdict::Spawning : RuleVerdict::Runs;
}

/// What keeps it from using this one, or Runs. A heal's target is found here.
RuleVerdict hindranceOf(Option& option)
{
    const auto& [frame, enemy, id, ability, target, threat] = option;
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
    return canLand(frame, enemy, ability, *target, threat->point) ? RuleVerdict::Runs : RuleVerdict::OutOfRange;
}

} // namespace

AbilityId nextStrike(const Frame& frame, const Body& enemy)
{
    const Behaviour& behaviour = frame.behaviourOf(enemy);
    const Threat* threat = findThreat(frame.threatsOf(enemy), enemy.target);
    AbilityId best;
    std::tuple<int, float, float> least;
    for (const RulePlan& rule : behaviour.rules) {
        const AbilityPlan& ability = frame.world.abilities[rule.ability];
        const Option option{frame, enemy, rule.ability, ability, frame.state.bodyOf(enemy.target), threat};
        // The distance is what stepping in would change.
        const auto measure = [&](Measure input) { return input == Measure::Distance ? std::nullopt : option(input); };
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
    const Threat* threat = findThreat(frame.threatsOf(enemy), enemy.target);
    RuleRecord best{.rule = kNone};
    bool waits = false;
    for (int index = 0; index < behaviour.rules.count() && (record || hindrance == RuleVerdict::Runs); ++index) {
        const RulePlan& rule = behaviour.rules[index];
        Option option{frame, enemy, rule.ability, frame.world.abilities[rule.ability], frame.state.bodyOf(enemy.target),
                      threat};
        RuleRecord tried{.rule = index, .verdict = hindrance == RuleVerdict::Runs ? hindranceOf(option) : hindrance};
        if (!record && tried.verdict != RuleVerdict::Runs)
            continue;
        tried.target = option.target ? option.target->entity : kNone;
        tried.score = weigh(rule.weight, rule.considerations, option, record ? &tried.factors : nullptr);
        if (tried.verdict == RuleVerdict::Runs) {
            tried.verdict = tried.score > 0 ? RuleVerdict::Outscored : RuleVerdict::Vetoed;
            if (tried.score > 0 && option.ability.isStrike() && !frame.workspace.turns->mayStrike(frame, enemy)) {
                tried.verdict = RuleVerdict::WaitsItsTurn;
                waits = true;
            } else if (tried.score > best.score) {
                best = {.rule = index, .target = tried.target, .score = tried.score};
            }
        }
        if (record)
            record->rules.push_back(std::move(tried));
    }
    if (!waits)
        mind.waitingSince = kNever;
    else if (mind.waitingSince == kNever)
        mind.waitingSince = frame.now();
    if (best.rule == kNone)
        return;
    if (record)
        record->rules[best.rule].verdict = RuleVerdict::Runs;
    startAbility(frame, enemy, behaviour.rules[best.rule].ability, best.target);
}

} // namespace garrison
