#include "core/export/ExportSource.h"

#include "core/files/LayoutPaths.h"
#include "core/layout/References.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace garrison {

namespace {

/// Copies from `all` the definitions that a record names, and those that they name.
void takeNamed(const PropertyTable& table, const Record& record, const Definitions& all, Definitions& used)
{
    forEachValue(table, record, [&](const Property& property, const Json& value) {
        const auto take = [&](auto section) {
            const auto& name = value.get_ref<const std::string&>();
            const auto* found = findNamed(all.*section, name);
            if (found && (used.*section).try_emplace(name, *found).second)
                takeNamed(found->table(), *found, all, used);
        };
        if (property.names == Names::EnemyType)
            take(&Definitions::enemyTypes);
        else if (property.names == Names::AbilitySet)
            take(&Definitions::abilitySets);
        else if (property.names == Names::AiRules)
            take(&Definitions::aiRules);
    });
}

/// A game may add a placer of a type that no placer has, and with any ability set.
void takeWhatCanBeAdded(const Layout& authored, const Definitions& all, Definitions& used)
{
    for (const std::string& name : authored.enemyTypesInPlay()) {
        const EnemyType& type = used.enemyTypes.try_emplace(name, *findNamed(all.enemyTypes, name)).first->second;
        takeNamed(EnemyType::table(), type, all, used);
    }
    for (const auto& [name, set] : all.abilitySets) {
        if (const AbilitySet* builtIn = findNamed(builtInDefinitions().abilitySets, name); !builtIn || *builtIn != set)
            used.abilitySets.try_emplace(name, set);
    }
}

/// A game may give any rules by `use_rules`, and the ability set of their name comes with them.
void takeWhatCanBeOrdered(const Definitions& all, Definitions& used)
{
    const auto take = [&](auto section, const std::string& name) {
        const auto* found = findNamed(all.*section, name);
        const auto* builtIn = findNamed(builtInDefinitions().*section, name);
        if (found && (!builtIn || *builtIn != *found || used.aiRules.contains(name)))
            (used.*section).try_emplace(name, *found);
    };
    for (const auto& entry : all.aiRules) {
        take(&Definitions::aiRules, entry.first);
        take(&Definitions::abilitySets, entry.first);
    }
}

template <typename T>
void fillSheet(std::vector<Sheet>& sheets, const Named<T>& definitions, const Named<T>& placed)
{
    Sheet& sheet = *std::ranges::find(sheets, &T::table(), &Sheet::table);
    for (const auto& [name, definition] : definitions)
        sheet.rows.push_back({name, &definition});
    std::ranges::stable_partition(sheet.rows, [&](const SheetRow& row) { return placed.contains(row.name); });
}

} // namespace

std::span<const Sheet> blankSheets()
{
    static const std::vector<Sheet> sheets = [] {
        std::vector<Sheet> all;
        for (const KindInfo& info : allKinds()) {
            all.push_back({std::string(info.name),
                           fmt::format("{}{}", info.name, info.name.ends_with("ch") ? "es" : "s"),
                           &Entity::table(info.kind), info.kind});
        }
        all.push_back({"enemy_type", "enemy_types", &EnemyType::table()});
        all.push_back({"ability_set", "ability_sets", &AbilitySet::table()});
        all.push_back({"ai_rules", "ai_rules", &AiRules::table()});
        all.push_back({"settings", "settings", &Settings::table()});
        return all;
    }();
    return sheets;
}

Names namedBy(const Sheet& sheet)
{
    if (sheet.kind)
        return Names::Entity;
    if (sheet.table == &EnemyType::table())
        return Names::EnemyType;
    if (sheet.table == &AbilitySet::table())
        return Names::AbilitySet;
    return sheet.table == &AiRules::table() ? Names::AiRules : Names::Nothing;
}

ExportSource::ExportSource(const Layout& authored, std::string layoutName, std::string exportFolder, const World* baked)
    : name(std::move(layoutName))
    , folder(std::move(exportFolder))
    , world(baked)
{
    const Definitions all = authored.allDefinitions();
    layout.level = authored.level;
    layout.settings = authored.settings;
    layout.entities = authored.entities;
    layout.variant = authored.variant;
    layout.definitions.scenarios = all.scenarios;
    std::erase_if(layout.definitions.scenarios,
                  [&](const auto& entry) { return !entry.second.suits(authored.variantName()); });
    for (Entity& entity : layout.entities) {
        if (auto* placer = entity.as<Placer>())
            writeOutOverrides(*placer, all);
        takeNamed(entity.table(), entity, all, layout.definitions);
    }
    placed = layout.definitions;
    takeWhatCanBeAdded(authored, all, layout.definitions);
    takeWhatCanBeOrdered(all, layout.definitions);
    forEachRecord(layout, [&](const PropertyTable& table, Record& record) { relatePaths(table, record, folder); });
}

std::vector<Sheet> ExportSource::sheets() const
{
    std::vector<Sheet> all(blankSheets().begin(), blankSheets().end());
    for (const Entity& entity : layout.entities)
        all[static_cast<std::size_t>(entity.kind())].rows.push_back({entity.name, &entity});
    fillSheet(all, layout.definitions.enemyTypes, placed.enemyTypes);
    fillSheet(all, layout.definitions.abilitySets, placed.abilitySets);
    fillSheet(all, layout.definitions.aiRules, placed.aiRules);
    all.back().rows.push_back({name, &layout.settings});
    return all;
}

Json ExportSource::sharedFields() const
{
    Json fields{{"settings", Settings::table().write(layout.settings, Notation::Resolved)}};
    Definitions definitions = layout.definitions;
    definitions.scenarios.clear();
    fields.update(definitionsToJson(definitions, Notation::Resolved));
    return fields;
}

void writeOutOverrides(Placer& placer, const Definitions& all)
{
    const std::optional<EnemyType> enemy = resolveEnemy(placer, all);
    if (!enemy)
        return;
    placer.aiRange = enemy->aiRange;
    placer.noticeRange = enemy->noticeRange;
    placer.faction = enemy->faction;
    placer.abilitySet = enemy->abilitySet;
    placer.aiRules = enemy->aiRules;
}

std::vector<std::string> linksOf(const Entity& entity)
{
    std::set<std::string> names;
    forEachValue(entity.table(), entity, [&](const Property& property, const Json& value) {
        if (property.names == Names::Entity)
            names.insert(value.get<std::string>());
    });
    names.erase("");
    return {names.begin(), names.end()};
}

} // namespace garrison
