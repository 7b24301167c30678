#include "core/layout/LoadoutUses.h"

#include "core/layout/Wiring.h"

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

} // namespace

PlacerLoadouts::PlacerLoadouts(const Layout& layout, const Definitions& all)
    : m_all(all)
{
    for (const Entity& entity : layout.entities) {
        for (const NamedCall& call : callsOf(entity)) {
            if (call.verb == Verb::UseRules)
                m_ordered[std::string(call.to)].emplace(call.with);
        }
    }
    for (const auto& entry : all.scenarios) {
        for (const Step& step : entry.second.steps) {
            if (step.kind == StepKind::Call && step.verb == Verb::UseRules)
                m_ordered[step.who].insert(step.with);
        }
    }
}

std::vector<Loadout> PlacerLoadouts::of(const Placer& placer, std::string_view name) const
{
    const std::optional<EnemyType> type = resolveEnemy(placer, m_all);
    const std::vector<Loadout> own = type ? loadoutsOf(*type) : std::vector<Loadout>();
    std::vector<Loadout> loadouts = own;
    if (const std::set<std::string>* ordered = findNamed(m_ordered, name)) {
        for (const std::string& rules : *ordered) {
            for (const Loadout& loadout : own)
                loadouts.push_back(orderedLoadout(loadout, rules, m_all));
        }
    }
    return loadouts;
}

std::vector<const Ability*> abilitiesStartedBy(const AiRules& rules, const AbilitySet& set, const EnemyType& type)
{
    std::vector<const Ability*> started;
    for (const Rule& rule : rules.rules) {
        const Ability* ability = abilityFor(rule, set);
        while (ability && canUse(*ability, type) && std::ranges::count(started, ability) == 0) {
            started.push_back(ability);
            ability = ability->next.empty() ? nullptr : abilityNamed(ability->next, set);
        }
    }
    return started;
}

std::vector<LoadoutUse> loadoutUses(const Layout& layout, const Definitions& all)
{
    const PlacerLoadouts loadouts(layout, all);
    std::vector<LoadoutUse> uses;
    std::map<std::tuple<std::string_view, std::string, std::string>, std::size_t> indexOfUse;
    const auto add = [&](const Placer& placer, const Entity* entity, bool isInLayout) {
        for (const Loadout& loadout : loadouts.of(placer, entity ? entity->name : "")) {
            const auto& [typeName, type] = *all.enemyTypes.find(placer.enemy);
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
        if (placer
            && (sorts.emplace(placer->enemy, placer->mode, placer->abilitySet, placer->aiRules).second
                || loadouts.isOrdered(entity.name)))
            add(*placer, &entity, true);
    }
    return uses;
}

bool findsItsAbility(const Rule& rule, std::string_view rulesName, std::span<const LoadoutUse> uses)
{
    return std::ranges::any_of(
        uses, [&](const LoadoutUse& use) { return use.loadout.aiRules == rulesName && abilityFor(rule, *use.set); });
}

} // namespace garrison
