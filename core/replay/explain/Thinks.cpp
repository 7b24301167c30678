// An enemy's last think, read from its record.

#include "core/ai/Questions.h"
#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

namespace {

constexpr std::size_t kMostNotices = 8;

std::string choiceText(const ThinkRecord& think, const ChoiceRecord& choice)
{
    const auto winner = std::ranges::find_if(think.choices, &ChoiceRecord::isTarget);
    const std::string chosen = mention(winner == think.choices.end() ? kNone : winner->target);
    switch (choice.verdict) {
    case ChoiceRecord::Verdict::Chosen:
        return "is the target, as the highest threat that it can attack";
    case ChoiceRecord::Verdict::KeptOutOfReach:
        return fmt::format(
            "is out of reach, and stays the target for up to {} because the enemy has lately changed target",
            secondsText(kSteadyWaitsFor));
    case ChoiceRecord::Verdict::TooLittleToTurn:
        return fmt::format("has more threat than {}, but the enemy has lately changed target and turns again only for "
                           "{} times as much",
                           chosen, kSteadyTurnsFor);
    case ChoiceRecord::Verdict::KeptForMove:
        return "is out of reach, and stays the target for as long as the enemy's move lasts";
    case ChoiceRecord::Verdict::NoThreat:
        return "is tracked, but a threat of 0 is never chosen";
    case ChoiceRecord::Verdict::Unreachable:
        return "is passed over, because it can be neither struck nor shot";
    case ChoiceRecord::Verdict::LowerThreat:
        return "has less threat than " + chosen;
    case ChoiceRecord::Verdict::TieKeptPresent:
        return fmt::format("ties with {}, which was the target already", chosen);
    case ChoiceRecord::Verdict::TieFarther:
        return fmt::format("ties with {}, which is nearer", chosen);
    }
    return {};
}

void explainSight(Explainer& why, const Body& enemy, const Threat& threat, const ThinkRecord& think)
{
    const BodyType& type = why.frame.typeOf(enemy);
    const bool hasSeveral = std::ranges::count(think.sight, threat.target, &SightRecord::target) > 1;
    const SightRecord* chosen = nullptr;
    for (const SightRecord& sight : think.sight) {
        if (sight.target != threat.target)
            continue;
        chosen = sight.point == threat.point ? &sight : chosen;
        // A long wall has many points, and only the chosen one matters unless none is seen.
        if (sight.point != threat.point && (threat.visible || sight.point > 3))
            continue;
        const float length = glm::distance(sight.ray.from, sight.ray.to);
        const std::string lead = hasSeveral ? fmt::format("Sight of point {}", sight.point) : "Sight";
        if (sight.verdict == SightRecord::Verdict::Clear) {
            why.verdict(true, fmt::format("{}: clear, at {}.", lead, metresText(length)));
        } else if (sight.verdict == SightRecord::Verdict::OutOfRange) {
            why.verdict(false,
                        fmt::format("{}: {} is beyond its AI range of {}.", lead, metresText(length, type.aiRange),
                                    metresText(type.aiRange, length)));
        } else {
            why.verdict(false,
                        fmt::format("{}: blocked by {}, {} from its eye.", lead,
                                    obstructionText(why.world, sight.obstruction),
                                    metresText(glm::distance(sight.ray.from, sight.obstruction.position))));
        }
    }
    const float missileRange = why.frame.behaviourOf(enemy).missileRange;
    if (threat.rangedReachable)
        why.verdict(true, fmt::format("Shot: within its missile range of {}.", metresText(missileRange)));
    else if (missileRange <= 0)
        why.note("It does not shoot: its missile range is 0.");
    else if (chosen && chosen->verdict == SightRecord::Verdict::Clear)
        why.verdict(false, fmt::format("Shot: beyond its missile range of {}.", metresText(missileRange)));
    else
        why.verdict(false, "Shot: it needs sight.");
}

std::string reachText(const Explainer& why, const Body& enemy, const ReachRecord& spot)
{
    switch (spot.verdict) {
    case ReachRecord::Verdict::NoGround:
        return "no navmesh there from which the point is in range";
    case ReachRecord::Verdict::OutOfRange:
        return "the point is beyond its reach of " + metresText(why.frame.behaviourOf(enemy).strikeRange);
    case ReachRecord::Verdict::NoPath:
        return "no path leads there";
    case ReachRecord::Verdict::BeyondGuardRange:
        return fmt::format("beyond its guard range of {}", metresText(why.frame.placerOf(enemy).guardRange));
    case ReachRecord::Verdict::Obstructed:
        return fmt::format("{} is in the way of the blow", obstructionText(why.world, spot.obstruction));
    case ReachRecord::Verdict::Good:
        break;
    }
    return "it can strike from there";
}

void explainReach(Explainer& why, const Body& enemy, const Threat& threat, const ThinkRecord& think)
{
    static constexpr std::string_view kPlaces[] = {"Where it stands", "Under the point", "Where it is going",
                                                   "Reach point"};
    Array<const ReachRecord*> spots;
    for (const ReachRecord& spot : think.reach) {
        if (spot.target == threat.target && spot.point == threat.point)
            spots.push_back(&spot);
    }
    if (spots.empty() && !threat.meleeReachable)
        return why.verdict(false, "Melee: its rules have no strike, or its melee range is 0.");
    why.verdict(threat.meleeReachable,
                threat.meleeReachable ? "Melee: it has a spot to strike from."
                                      : "Melee: every spot that it tried failed.");
    const Explainer::Under under(why);
    int onCircle = 0;
    for (const ReachRecord* spot : spots) {
        const bool isFarEnd = spot->place == ReachRecord::Place::WhereItStands && think.isCrossing;
        why.verdict(spot->verdict == ReachRecord::Verdict::Good,
                    fmt::format("{}{}: {}.",
                                isFarEnd ? "Where it will land" : kPlaces[static_cast<std::size_t>(spot->place)],
                                spot->place == ReachRecord::Place::HalfCircle ? fmt::format(" {}", ++onCircle) : "",
                                reachText(why, enemy, *spot)));
    }
}

void explainBlocker(Explainer& why, const BlockerRecord& record)
{
    using enum BlockerRecord::Verdict;
    switch (record.verdict) {
    case NotNeeded:
        return;
    case WalksToAShot:
        return why.verdict(true, "It has found a spot to shoot from, and so breaks nothing.");
    case WaitsToSeekAShot:
        return why.note("It waits for its turn to look for a spot to shoot from.");
    case CutsTheWay:
    case CutsTheView:
        return why.verdict(true,
                           fmt::format("{} cuts the {}, and so has this threat + 1 while it does.",
                                       mention(record.blocker), record.verdict == CutsTheWay ? "way" : "view"));
    case CannotBeReached:
        return why.verdict(false, fmt::format("{} is in the way, and it cannot attack that.", mention(record.blocker)));
    case NothingToBreak:
        return why.verdict(false, "Nothing that it may break would open a way.");
    }
}

std::string noticeText(const Explainer& why, const Body& enemy, const NoticeRecord& notice)
{
    const BodyType& type = why.frame.typeOf(enemy);
    const float range = std::min(type.noticeRange, type.aiRange);
    switch (notice.verdict) {
    case NoticeRecord::Verdict::Seen:
        return "was seen, at " + metresText(notice.distance);
    case NoticeRecord::Verdict::Suspected:
        return fmt::format("is in view at {}, and is only suspected until its suspicion is full",
                           metresText(notice.distance));
    case NoticeRecord::Verdict::Heard:
        return "was heard, within its hearing range of " + metresText(type.hearingRange);
    case NoticeRecord::Verdict::TooFar:
        return fmt::format("is {} away, beyond its {} of {}", metresText(notice.distance, range),
                           type.noticeRange <= type.aiRange ? "notice range" : "AI range",
                           metresText(range, notice.distance));
    case NoticeRecord::Verdict::OutsideView:
        return fmt::format("is {}° off its facing, and it sees {}° to each side", numberText(notice.angle),
                           numberText(type.authored.viewAngle / 2));
    case NoticeRecord::Verdict::Hidden:
        return fmt::format("is {} away, hidden by {}{}", metresText(notice.distance),
                           obstructionText(why.world, notice.obstruction),
                           isNoticedByGlances(why.world.types[why.world.entities[notice.target].type])
                               ? " at the few points that it tried this time"
                               : "");
    case NoticeRecord::Verdict::TableFull:
        return fmt::format("does not fit in its table, which holds {}", why.world.settings().maxThreats);
    case NoticeRecord::Verdict::NotHostile:
        return "is of a friendly faction";
    case NoticeRecord::Verdict::NotTracked:
        return "has a lock-on setting that leaves out enemies";
    }
    return {};
}

std::string ruleText(const Explainer& why, const Body& enemy, const Behaviour& behaviour, const RuleRecord& rule)
{
    const AbilityId ability = behaviour.rules[rule.rule].ability;
    switch (rule.verdict) {
    case RuleRecord::Verdict::Runs:
        return fmt::format("runs, with the best score of {}", numberText(rule.score, 3));
    case RuleRecord::Verdict::Outscored:
        return fmt::format("scores {}, which another beats", numberText(rule.score, 3));
    case RuleRecord::Verdict::Vetoed:
        return "is vetoed";
    case RuleRecord::Verdict::CoolingDown:
        return fmt::format("is cooling down, and is ready {}", why.soon(why.frame.readyAt(enemy, ability)));
    case RuleRecord::Verdict::NoTarget:
        return "needs a target";
    case RuleRecord::Verdict::OutOfRange:
        return fmt::format(
            "needs its target in the open and within {}{}", metresText(why.world.abilities[ability].range),
            why.world.abilities[ability].advance > 0 ? fmt::format(" of where a lunge of up to {} would end",
                                                                   metresText(why.world.abilities[ability].advance))
                                                     : "");
    case RuleRecord::Verdict::NobodyToHeal:
        return fmt::format("finds no hurt friend within {}", metresText(why.world.abilities[ability].range));
    case RuleRecord::Verdict::WaitsItsTurn:
        return fmt::format("waits its turn, because max attackers is {}", why.world.settings().maxAttackers);
    case RuleRecord::Verdict::Busy:
        return "waits for the present ability to end";
    case RuleRecord::Verdict::Crossing:
        return "waits until it is across, since no ability starts on a nav link or in a leap";
    case RuleRecord::Verdict::Spawning:
        return "waits for its spawn time to end";
    case RuleRecord::Verdict::NeverAttacks:
        return "never runs in debug mode";
    case RuleRecord::Verdict::TooNear:
        return "does not start on a target nearer than its min range of "
            + metresText(why.world.abilities[ability].minRange);
    case RuleRecord::Verdict::NotFacing:
        return "waits until it has turned to face its target";
    case RuleRecord::Verdict::Staggered:
        return "waits for the stagger to end";
    case RuleRecord::Verdict::Reacting:
        return fmt::format("waits for its reaction time of {} to end",
                           secondsText(why.frame.typeOf(enemy).reactionTime));
    case RuleRecord::Verdict::Obeying:
        return "is not used while it obeys the order to go";
    }
    return {};
}

} // namespace

void explainFactors(Explainer& why, double weight, std::span<const Factor> factors)
{
    if (weight != 1)
        why.verdict(weight > 0, fmt::format("Its weight is {}.", numberText(weight, 3)));
    for (const Factor& factor : factors)
        why.verdict(factor.value > 0, sentenceOf(factorText(factor)));
}

void explainThreats(Explainer& why, const Body& enemy, const ThinkRecord& think)
{
    const std::span<const Threat> entries = why.frame.threatsOf(enemy);
    if (entries.empty() && think.forgotten.empty())
        return;
    std::vector<Threat> table(entries.begin(), entries.end());
    std::ranges::stable_sort(table, std::greater(), &Threat::threat);

    why.heading(fmt::format("Targets, as it thought in frame {}", think.frame));
    const Explainer::Under under(why);
    for (const Threat& threat : table) {
        const auto choice = std::ranges::find(think.choices, threat.target, &ChoiceRecord::target);
        const std::string lead = fmt::format("{} (threat {})", mention(threat.target), numberText(threat.threat));
        if (choice == think.choices.end()) {
            why.note(lead + " has come into its table since.");
            continue;
        }
        why.verdict(choice->isTarget(), fmt::format("{} {}.", lead, choiceText(think, *choice)));
        if (choice->verdict == ChoiceRecord::Verdict::NoThreat)
            continue;
        const Explainer::Under reasons(why);
        explainSight(why, enemy, threat, think);
        explainReach(why, enemy, threat, think);
        if (think.blocker.wanted == threat.target)
            explainBlocker(why, think.blocker);
        if (!threat.visible && !threat.isBlocker)
            why.note(fmt::format("Unseen, it is forgotten {} at the soonest.", why.soon(threat.forgetAt)));
    }
    for (const EntityId target : think.forgotten) {
        why.note(fmt::format("It forgot {}, unseen for its memory of {}.", mention(target),
                             secondsText(why.frame.typeOf(enemy).memory)));
    }
}

void explainNotices(Explainer& why, const Body& enemy, const ThinkRecord& think)
{
    if (think.notices.empty())
        return;
    std::vector<NoticeRecord> notices = think.notices;
    std::ranges::stable_sort(notices, {}, [&](const NoticeRecord& notice) {
        return std::pair(why.world.entities[notice.target].kind != Kind::Player, notice.distance);
    });
    why.heading(fmt::format("Noticing, in frame {}", think.frame));
    const Explainer::Under under(why);
    for (const NoticeRecord& notice : std::span(notices).first(std::min(notices.size(), kMostNotices))) {
        why.verdict(notice.verdict == NoticeRecord::Verdict::Seen || notice.verdict == NoticeRecord::Verdict::Heard,
                    fmt::format("{} {}.", mention(notice.target), noticeText(why, enemy, notice)));
    }
    if (notices.size() > kMostNotices)
        why.note(fmt::format("It looked at {} more, farther off.", notices.size() - kMostNotices));
}

void explainRules(Explainer& why, const Body& enemy, const ThinkRecord& think)
{
    const Behaviour& behaviour = why.world.behaviours[think.behaviour];
    if (think.rules.empty() && behaviour.missingAbilities.empty())
        return;
    const auto runs = [](const RuleRecord& rule) { return rule.verdict == RuleRecord::Verdict::Runs; };
    auto rules = think.rules;
    std::ranges::stable_partition(rules, runs);
    why.heading(
        fmt::format("Abilities, by the rules \"{}\"{}", behaviour.aiRules,
                    std::ranges::any_of(rules, runs) ? fmt::format(", as it chose in frame {}", think.frame) : ""));
    const Explainer::Under under(why);
    for (const std::string& name : behaviour.missingAbilities)
        why.verdict(false,
                    fmt::format("{} never runs: the set \"{}\" has no such ability.", name, behaviour.abilitySet));
    if (think.stepsInFor != kNone) {
        const AbilityPlan& next = why.world.abilities[think.stepsInFor];
        why.note(fmt::format("It steps in to within {} for {}, the blow that it can use next.", metresText(next.range),
                             next.name));
    }
    for (const RuleRecord& rule : rules) {
        const RulePlan& plan = behaviour.rules[rule.rule];
        why.verdict(
            rule.verdict == RuleRecord::Verdict::Runs,
            fmt::format("{} {}.", why.world.abilities[plan.ability].name, ruleText(why, enemy, behaviour, rule)));
        const Explainer::Under factors(why);
        if (runs(rule) && enemy.ability != kNone && enemy.ability != plan.ability)
            why.note(fmt::format("Its combo has led on to {}.", why.world.abilities[enemy.ability].name));
        // Without a target there is nothing real to measure.
        if (rule.verdict == RuleRecord::Verdict::NoTarget || rule.verdict == RuleRecord::Verdict::NobodyToHeal)
            continue;
        explainFactors(why, plan.weight, rule.factors);
    }
}

} // namespace garrison
