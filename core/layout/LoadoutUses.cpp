#include "core/layout/LoadoutUses.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>
#include <tuple>

namespace garrison {

namespace {

bool isAuthoredType(const Layout& layout, const std::string& name)
{
    return layout.definitions.enemyTypes.contains(name)
        || std::ranges::any_of(layout.includes,
                               [&](const IncludedFile& file) { return file.definitions.enemyTypes.contains(name); });
}

/// The old name and the new, if one name alone differs and no other ability has either.
std::optional<std::pair<std::string, std::string>> renamedAbility(const AbilitySet& before, const AbilitySet& after)
{
    if (before.abilities.size() != after.abilities.size())
        return std::nullopt;
    const auto [old, renamed] =
        std::ranges::mismatch(before.abilities, after.abilities, {}, &Ability::name, &Ability::name);
    if (old == before.abilities.end()
        || !std::ranges::equal(old + 1, before.abilities.end(), renamed + 1, after.abilities.end(), {}, &Ability::name,
                               &Ability::name)
        || abilityFor({.ability = old->name}, after) || abilityFor({.ability = renamed->name}, before))
        return std::nullopt;
    return std::pair(old->name, renamed->name);
}

void renameExpectedAbility(Named<Scenario>& scenarios, const std::string& from, const std::string& to)
{
    for (auto& [name, scenario] : scenarios) {
        for (Expectation& expectation : scenario.expect) {
            if (Json fields = expectation.fields.toJson(); fields.value("ability", Json()) == Json(from)) {
                fields["ability"] = to;
                expectation.fields = JsonObject::from(fields);
            }
        }
    }
}

} // namespace

std::vector<LoadoutUse> loadoutUses(const Layout& layout, const Definitions& all)
{
    std::vector<LoadoutUse> uses;
    std::map<std::tuple<std::string_view, std::string, std::string>, std::size_t> indexOfUse;
    const auto add = [&](const Placer& placer, const Entity* entity, bool isInLayout) {
        const std::optional<EnemyType> resolved = resolveEnemy(placer, all);
        if (!resolved)
            return;
        const auto& [typeName, type] = *all.enemyTypes.find(placer.enemy);
        for (const Loadout& loadout : loadoutsOf(*resolved)) {
            const AbilitySet* set = findNamed(all.abilitySets, loadout.abilitySet);
            const AiRules* rules = findNamed(all.aiRules, loadout.aiRules);
            if (!set || !rules)
                continue;
            const auto [entry, isNew] =
                indexOfUse.try_emplace({typeName, loadout.abilitySet, loadout.aiRules}, uses.size());
            if (isNew) {
                const Mode mode = specialSlotOf(type, placer.mode) ? placer.mode : Mode::Guard;
                uses.push_back({loadout, set, rules, typeName, &type, mode, entity});
            }
            uses[entry->second].isInLayout |= isInLayout;
        }
    };
    for (const auto& [name, type] : all.enemyTypes) {
        for (const Mode mode : {Mode::Guard, Mode::Special1, Mode::Special2, Mode::Special3})
            add({.enemy = name, .mode = mode}, nullptr, isAuthoredType(layout, name));
    }
    // Placers are many and their sorts are few, and resolving one copies its type.
    using Override = std::optional<std::string>;
    std::set<std::tuple<std::string_view, Mode, Override, Override>> sorts;
    for (const Entity& entity : layout.entities) {
        const Placer* placer = entity.as<Placer>();
        if (placer && sorts.emplace(placer->enemy, placer->mode, placer->abilitySet, placer->aiRules).second)
            add(*placer, &entity, true);
    }
    return uses;
}

bool findsItsAbility(const Rule& rule, std::string_view rulesName, std::span<const LoadoutUse> uses)
{
    return std::ranges::any_of(
        uses, [&](const LoadoutUse& use) { return use.loadout.aiRules == rulesName && abilityFor(rule, *use.set); });
}

std::vector<std::string> followAbilityRename(Layout& layout, const std::string& setName, const AbilitySet& before)
{
    const Definitions all = layout.allDefinitions();
    const auto renamed = renamedAbility(before, all.abilitySets.at(setName));
    if (!renamed)
        return {};
    const Rule old{.ability = renamed->first};
    const std::vector<LoadoutUse> uses = loadoutUses(layout, all);
    Named<AiRules> changed;
    for (const LoadoutUse& use : uses) {
        if (use.loadout.abilitySet != setName || std::ranges::count(use.rules->rules, old.ability, &Rule::ability) == 0)
            continue;
        const bool isStillNeeded = findsItsAbility(old, use.loadout.aiRules, uses);
        AiRules& rules = changed[use.loadout.aiRules] = *use.rules;
        rules.rules.clear();
        for (Rule rule : use.rules->rules) {
            if (rule.ability == old.ability) {
                if (isStillNeeded)
                    rules.rules.push_back(rule);
                rule.ability = renamed->second;
                // A name that is changed back finds the rule that was kept for another set.
                if (std::ranges::count(use.rules->rules, rule) > 0)
                    continue;
            }
            rules.rules.push_back(std::move(rule));
        }
    }
    std::vector<std::string> names;
    for (const auto& [name, rules] : changed) {
        layout.definitions.aiRules.insert_or_assign(name, rules);
        names.push_back(name);
    }
    if (std::ranges::none_of(uses, [&](const LoadoutUse& use) { return use.isInLayout && abilityFor(old, *use.set); }))
        renameExpectedAbility(layout.definitions.scenarios, old.ability, renamed->second);
    return names;
}

} // namespace garrison
