// Rules that never run, and abilities that are never used or do not reach as far as they say.

#include "core/analysis/problems/Survey.h"
#include "core/layout/LoadoutUses.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace garrison {

namespace {

/// The built-in rules and sets serve many sorts of enemy, and name more than each has. That holds for the items that a
/// layout's copy of them has left alone, too.
template <typename Definition, typename Item>
bool isBuiltInItem(const Named<Definition>& section, std::string_view name, std::vector<Item> Definition::*items,
                   const Item& item)
{
    const Definition* builtIn = findNamed(section, name);
    return builtIn && std::ranges::count(builtIn->*items, item) > 0;
}

bool isBuiltIn(const Rule& rule, const LoadoutUse& use)
{
    return isBuiltInItem(builtInDefinitions().aiRules, use.loadout.aiRules, &AiRules::rules, rule);
}

bool isBuiltIn(const Ability& ability, std::string_view setName)
{
    return isBuiltInItem(builtInDefinitions().abilitySets, setName, &AbilitySet::abilities, ability);
}

bool hasRuleFor(const Ability& ability, const AiRules& rules)
{
    return std::ranges::count(rules.rules, ability.name, &Rule::ability) > 0;
}

/// As in `"ogre" in the mode special_1`.
std::string userOf(const LoadoutUse& use)
{
    if (use.placer)
        return "this placer";
    return use.mode == Mode::Guard ? fmt::format("\"{}\"", use.typeName)
                                   : fmt::format("\"{}\" in the mode {}", use.typeName, nameOf(use.mode));
}

/// The ability that `rule` misspells, or else the only one with no rule if `rule` is the only rule with no ability.
/// Empty if there is none.
std::string abilityMeantBy(const Rule& rule, const LoadoutUse& use)
{
    std::vector<std::string> spare;
    for (const Ability& ability : use.set->abilities) {
        if (isMisspellingOf(rule.ability, ability.name))
            return ability.name;
        if (!hasRuleFor(ability, *use.rules))
            spare.push_back(ability.name);
    }
    const bool isOnlyOne = std::ranges::all_of(use.rules->rules, [&](const Rule& other) {
        return other.ability == rule.ability || abilityFor(other, *use.set) || isBuiltIn(other, use);
    });
    return isOnlyOne && spare.size() == 1 ? spare.front() : "";
}

QuickFix ruleFix(const std::string& rulesName, const std::string& ability, const std::string& meant)
{
    return {meant.empty() ? "Remove the rule" : fmt::format("Change it to \"{}\"", meant), [=](Layout& layout) {
                const auto found = layout.definitions.aiRules.find(rulesName);
                if (found == layout.definitions.aiRules.end())
                    return;
                if (meant.empty())
                    std::erase_if(found->second.rules, [&](const Rule& rule) { return rule.ability == ability; });
                for (Rule& rule : found->second.rules)
                    rule.ability = rule.ability == ability ? meant : rule.ability;
            }};
}

class AbilityChecker {
public:
    explicit AbilityChecker(Survey& survey)
        : m_survey(survey)
        , m_uses(loadoutUses(survey.layout, survey.definitions))
    {
    }

    void run()
    {
        for (const LoadoutUse& use : m_uses) {
            if (!use.isInLayout)
                continue;
            std::set<std::string>& accountedFor = m_accountedFor[use.loadout.abilitySet];
            for (const Rule& rule : use.rules->rules) {
                accountedFor.insert(rule.ability);
                if (const Ability* ability = abilityFor(rule, *use.set))
                    checkRange(*ability, isBuiltIn(rule, use), use);
                else if (!isBuiltIn(rule, use) && m_seenRules.emplace(use.rules, use.set, rule.ability).second)
                    reportMissingAbility(rule, use);
            }
            for (const Ability* ability : abilitiesStartedBy(*use.rules, *use.set, *use.type)) {
                if (const Ability* next = ability->next.empty() ? nullptr : abilityNamed(ability->next, *use.set)) {
                    accountedFor.insert(next->name);
                    checkRange(*next, isBuiltIn(*ability, use.loadout.abilitySet), use);
                }
            }
        }
        for (const auto& [name, set] : m_survey.definitions.abilitySets) {
            checkNames(name, set);
            checkForUnused(name, set);
        }
    }

private:
    void reportMissingAbility(const Rule& rule, const LoadoutUse& use)
    {
        const auto& [setName, rulesName] = use.loadout;
        const std::string meant = --m_searchesLeft < 0 ? "" : abilityMeantBy(rule, use);
        Problem& problem = m_survey.report(
            Severity::Warning, "missing-ability", use.placer,
            fmt::format(R"(ai_rules "{}": the rule for "{}" never runs for {}, whose ability set "{}" lacks it{})",
                        rulesName, rule.ability, userOf(use), setName, guessOf(meant)));
        if (!meant.empty())
            m_accountedFor[setName].insert(meant);
        if (m_survey.layout.definitions.aiRules.contains(rulesName) && !findsItsAbility(rule, rulesName, m_uses))
            problem.fix = ruleFix(rulesName, rule.ability, meant);
    }

    void checkRange(const Ability& ability, bool isStartedByBuiltIn, const LoadoutUse& use)
    {
        const double range = rangeOf(ability, *use.type);
        const bool isUsable = canUse(ability, *use.type);
        if ((isUsable && (ability.kind == AbilityKind::Defend || range >= ability.range.value_or(range)))
            || (isStartedByBuiltIn && isBuiltIn(ability, use.loadout.abilitySet))
            || !m_seenRanges.emplace(use.type, &ability).second)
            return;
        const bool isCapped =
            (ability.kind == AbilityKind::Melee || ability.kind == AbilityKind::Ranged) && ability.range != range;
        const std::string cause = isCapped
            ? fmt::format("the {} of \"{}\" is {:g} m",
                          ability.kind == AbilityKind::Melee ? "melee_range" : "missile_range", use.typeName, range)
            : "it reaches 0 m";
        const std::string effect =
            isUsable ? fmt::format("does not reach its {:g} m", ability.range.value_or(range)) : "is never used";
        m_survey.report(Severity::Warning, "ability-range", use.placer,
                        fmt::format(R"(ability_sets "{}": "{}" {}, because {})", use.loadout.abilitySet, ability.name,
                                    effect, cause));
    }

    void checkNames(const std::string& setName, const AbilitySet& set)
    {
        Named<int> counts;
        for (const Ability& ability : set.abilities) {
            if (++counts[ability.name] == 2) {
                m_survey.report(Severity::Warning, "duplicate-ability", nullptr,
                                fmt::format(R"(ability_sets "{}": two abilities are called "{}", and rules use only )"
                                            "the first",
                                            setName, ability.name));
            }
        }
    }

    void checkForUnused(const std::string& setName, const AbilitySet& set)
    {
        constexpr std::size_t kMostNamed = 5;
        const std::set<std::string>* accountedFor = findNamed(m_accountedFor, setName);
        if (!accountedFor)
            return;
        std::vector<std::string> unused;
        for (const Ability& ability : set.abilities) {
            if (!accountedFor->contains(ability.name) && !isBuiltIn(ability, setName))
                unused.push_back(fmt::format("\"{}\"", ability.name));
        }
        if (unused.empty())
            return;
        const std::size_t named = std::min(unused.size(), kMostNamed);
        m_survey.report(Severity::Warning, "unused-ability", nullptr,
                        fmt::format("ability_sets \"{}\": none of the AI rules used with it has a rule for {}{}",
                                    setName, fmt::join(std::span(unused).first(named), ", "),
                                    named < unused.size() ? fmt::format(" or {} more", unused.size() - named) : ""));
    }

    Survey& m_survey;
    const std::vector<LoadoutUse> m_uses;
    /// For each set in use, the names that a rule has or probably means.
    Named<std::set<std::string>> m_accountedFor;
    std::set<std::tuple<const AiRules*, const AbilitySet*, std::string_view>> m_seenRules;
    std::set<std::pair<const EnemyType*, const Ability*>> m_seenRanges;
    int m_searchesLeft = 100; ///< A search compares every rule with every ability.
};

} // namespace

void checkAbilities(Survey& survey)
{
    AbilityChecker(survey).run();
}

} // namespace garrison
