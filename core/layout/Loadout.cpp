#include "core/layout/Loadout.h"

#include <algorithm>
#include <iterator>

namespace garrison {

const SpecialSlot* specialSlotOf(const EnemyType& type, Mode mode)
{
    if (mode < Mode::Special1)
        return nullptr;
    return mode == Mode::Special1 ? &type.special1 : (mode == Mode::Special2 ? &type.special2 : &type.special3);
}

std::vector<Threshold> thresholdsInOrder(const CharacterFields& character)
{
    std::vector<Threshold> thresholds;
    std::ranges::copy_if(character.thresholds, std::back_inserter(thresholds), &Threshold::enabled);
    std::ranges::stable_sort(thresholds, std::greater(), &Threshold::percent);
    return thresholds;
}

std::vector<Loadout> loadoutsOf(const EnemyType& type)
{
    std::vector<Loadout> loadouts{{type.abilitySet, type.aiRules}};
    for (const Threshold& threshold : thresholdsInOrder(type)) {
        const Loadout before = loadouts.back();
        loadouts.push_back({threshold.abilitySet.empty() ? before.abilitySet : threshold.abilitySet,
                            threshold.aiRules.empty() ? before.aiRules : threshold.aiRules});
    }
    return loadouts;
}

EnemyType asFighter(const Player& player)
{
    EnemyType type;
    static_cast<CharacterFields&>(type) = static_cast<const CharacterFields&>(player);
    type.faction = player.faction;
    type.abilitySet = player.abilitySet;
    type.aiRules = "";
    type.meleeRange = player.meleeRange;
    type.missileRange = player.missileRange;
    // Nobody shoots farther than it sees.
    type.aiRange = std::max(type.aiRange, player.missileRange);
    for (Threshold& threshold : type.thresholds) {
        threshold.aiRules = "";
        threshold.abilitySet = player.abilitySet.empty() ? "" : threshold.abilitySet;
    }
    return type;
}

const Ability* abilityFor(const Rule& rule, const AbilitySet& set)
{
    return abilityNamed(rule.ability, set);
}

const Ability* abilityNamed(std::string_view name, const AbilitySet& set)
{
    const auto found = std::ranges::find(set.abilities, name, &Ability::name);
    return found == set.abilities.end() ? nullptr : &*found;
}

Loadout orderedLoadout(const Loadout& own, const std::string& rulesName, const Definitions& all)
{
    const AbilitySet* namesake = findNamed(all.abilitySets, rulesName);
    const AiRules* rules = findNamed(all.aiRules, rulesName);
    // A layout's own rules may share their name with a built-in set that has nothing to do with them.
    const bool suits =
        namesake && (!rules || rules->rules.empty() || std::ranges::any_of(rules->rules, [&](const Rule& rule) {
            return abilityFor(rule, *namesake) != nullptr;
        }));
    return {suits ? rulesName : own.abilitySet, rulesName};
}

double rangeOf(const Ability& ability, const EnemyType& type)
{
    constexpr double kUsualSupportRange = 10; // metres
    switch (ability.kind) {
    case AbilityKind::Melee:
        return std::min(ability.range.value_or(type.meleeRange), type.meleeRange);
    case AbilityKind::Ranged:
        return std::min(ability.range.value_or(type.missileRange), type.missileRange);
    case AbilityKind::Area:
        return ability.range.value_or(ability.radius);
    case AbilityKind::Support:
    case AbilityKind::Custom:
        return ability.range.value_or(kUsualSupportRange);
    case AbilityKind::Defend:
        break;
    }
    return 0;
}

bool canUse(const Ability& ability, const EnemyType& type)
{
    return ability.kind == AbilityKind::Defend || rangeOf(ability, type) > 0;
}

double noticeRangeOf(const EnemyType& type)
{
    return std::min(type.resolvedNoticeRange(), type.aiRange);
}

} // namespace garrison
