#include "editor/definitions/EnemyEdits.h"

#include "core/layout/References.h"
#include "editor/definitions/Section.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

constexpr Names kLoadoutParts[] = {Names::AbilitySet, Names::AiRules};

std::vector<std::string> namesIn(const PropertyTable& table, const Record& record, Names what)
{
    std::vector<std::string> names;
    forEachValue(table, record, [&](const Property& property, const Json& value) {
        if (property.names == what && value.is_string() && !value.get_ref<const std::string&>().empty())
            names.push_back(value.get<std::string>());
    });
    return names;
}

/// Whether the definition of the type's name is the layout's alone, and the type's alone.
bool goesWithItsType(const Layout& layout, Names what, const std::string& name)
{
    const Section& section = Section::of(what);
    return section.find(layout.definitions, name) && !section.find(builtInDefinitions(), name)
        && !section.includedIn(layout, name)
        && usersOf(layout, layout.allDefinitions(), what, name) == std::vector{name};
}

} // namespace

std::vector<Repertoire> repertoiresOf(const EnemyType& type)
{
    std::vector<Repertoire> all;
    const auto add = [&](std::string when, const Loadout& loadout) {
        if (std::ranges::none_of(all, [&](const Repertoire& other) {
                return other.loadout.abilitySet == loadout.abilitySet && other.loadout.aiRules == loadout.aiRules;
            }))
            all.push_back({std::move(when), loadout});
    };
    const std::vector<Threshold> thresholds = thresholdsInOrder(type);
    for (std::size_t phase = 0; const Loadout& loadout : loadoutsOf(type)) {
        add(phase == 0 ? "at first" : fmt::format("from {:g}% health", thresholds[phase - 1].percent), loadout);
        ++phase;
    }
    Definitions alone;
    alone.enemyTypes["it"] = type;
    for (const Mode mode : {Mode::Special1, Mode::Special2, Mode::Special3}) {
        if (const std::optional<EnemyType> special = resolveEnemy({.enemy = "it", .mode = mode}, alone))
            add(fmt::format("in the mode {}", nameOf(mode)), {special->abilitySet, special->aiRules});
    }
    return all;
}

std::vector<std::string> usersOf(const Layout& layout, const Definitions& all, Names what, const std::string& name)
{
    std::vector<std::string> users;
    for (const auto& [typeName, type] : all.enemyTypes) {
        if (std::ranges::count(namesIn(EnemyType::table(), type, what), name) > 0)
            users.push_back(typeName);
    }
    for (const Entity& entity : layout.entities) {
        const Player* player = entity.as<Player>();
        const Placer* placer = entity.as<Placer>();
        if ((player && what == Names::AbilitySet && player->abilitySet == name)
            || (placer && (what == Names::AbilitySet ? placer->abilitySet : placer->aiRules) == name))
            users.push_back(entity.name);
    }
    return users;
}

std::string addEnemyLike(Layout& layout, const EnemyType& model, const std::string& wanted)
{
    const Definitions all = layout.allDefinitions();
    const auto isTaken = [&](const std::string& name) {
        return std::ranges::any_of(Section::all(), [&](const Section* section) {
            return section->find(all, name) || section->find(layout.definitions, name);
        });
    };
    std::string name = uniqueName(wanted, isTaken);
    EnemyType& type = layout.definitions.enemyTypes[name] = model;
    // A set and rules of one name keep one name, since `use_rules` pairs them by it.
    Renames paired;
    for (const Names what : kLoadoutParts) {
        const Section& section = Section::of(what);
        const std::string& first = what == Names::AbilitySet ? model.abilitySet : model.aiRules;
        Renames renames;
        for (const std::string& old : namesIn(EnemyType::table(), model, what)) {
            const Record* original = section.find(all, old);
            if (!original || renames.contains(old) || (old != first && usersOf(layout, all, what, old).size() > 1))
                continue;
            if (old != first && !paired.contains(old))
                paired[old] = uniqueName(
                    name + '_' + (old.starts_with(wanted + '_') ? old.substr(wanted.size() + 1) : old), isTaken);
            section.store(layout.definitions, renames[old] = old == first ? name : paired[old], *original);
        }
        renameReferences(EnemyType::table(), type, what, renames);
    }
    return name;
}

std::string giveOwnCopy(Layout& layout, const std::string& typeName, Names what, const std::string& name)
{
    const Definitions all = layout.allDefinitions();
    const Section& section = Section::of(what);
    std::string copy =
        uniqueName(typeName, [&](const std::string& wanted) { return section.find(all, wanted) != nullptr; });
    section.own(layout, copy, section.find(all, name));
    Record& type = Section::of(Names::EnemyType).own(layout, typeName, findNamed(all.enemyTypes, typeName));
    renameReferences(EnemyType::table(), type, what, {{name, copy}});
    return copy;
}

void renameEnemy(Layout& layout, const std::string& from, const std::string& to)
{
    for (const Names what : kLoadoutParts) {
        if (goesWithItsType(layout, what, from) && !Section::of(what).find(layout.allDefinitions(), to))
            renameEverywhere(layout, what, {{from, to}});
    }
    renameEverywhere(layout, Names::EnemyType, {{from, to}});
}

void removeEnemy(Layout& layout, const std::string& name)
{
    for (const Names what : kLoadoutParts) {
        if (goesWithItsType(layout, what, name))
            Section::of(what).remove(layout.definitions, name);
    }
    layout.definitions.enemyTypes.erase(name);
}

} // namespace garrison
