#include "editor/document/Names.h"

#include "core/layout/LoadoutUses.h"
#include "core/layout/Variants.h"
#include "viewport/QtTypes.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

template <typename T>
static QStringList keysOf(const Named<T>& section)
{
    QStringList keys;
    for (const auto& entry : section)
        keys << toQString(entry.first);
    return keys;
}

static QStringList tidied(QStringList names)
{
    names.removeAll(QString());
    names.removeDuplicates();
    names.sort(Qt::CaseInsensitive);
    return names;
}

static QStringList variablesOf(const Document& document)
{
    QStringList names;
    const auto add = [&](const std::vector<Consideration>& considerations) {
        for (const Consideration& each : considerations)
            names << toQString(each.name);
    };
    for (const auto& entry : document.definitions().aiRules) {
        for (const Rule& rule : entry.second.rules)
            add(rule.considerations);
        for (const Move& move : entry.second.moves) {
            add(move.when);
            add(move.considerations);
        }
    }
    for (const Entity& entity : document.layout().entities) {
        if (const auto* set = entity.as<MarkupSet>())
            add(set->considerations);
    }
    return tidied(names);
}

/// Whether the field may hold one of the entity's tags.
static bool takesTagsOf(const Property& property, const Entity& entity)
{
    return property.name == "tags" || (property.name == "tag" && entity.as<Marker>())
        || (property.name == "filter" && has(entity.kind(), Trait::Character));
}

bool namesAVariable(const Property& property)
{
    return &property == Consideration::table().find("name") || &property == Step::table().find("name");
}

QStringList abilitiesOf(const Document& document, const Entity& entity)
{
    const auto* placer = entity.as<Placer>();
    if (!placer)
        return {};
    QStringList names;
    for (const Loadout& loadout : PlacerLoadouts(document.layout(), document.definitions()).of(*placer, entity.name)) {
        if (const AbilitySet* set = findNamed(document.definitions().abilitySets, loadout.abilitySet)) {
            for (const Ability& ability : set->abilities)
                names << toQString(ability.name);
        }
    }
    return tidied(names);
}

bool accepts(const Property& property, const Entity& entity)
{
    return property.kinds.empty() || std::ranges::count(property.kinds, entity.kind()) > 0;
}

QStringList namesFor(const Document& document, const Property& property)
{
    switch (property.names) {
    case Names::EnemyType:
        return keysOf(document.definitions().enemyTypes);
    case Names::AbilitySet:
        return keysOf(document.definitions().abilitySets);
    case Names::AiRules:
        return keysOf(document.definitions().aiRules);
    case Names::Faction:
        return factionsOf(document);
    case Names::Variant:
        return QStringList(toQString(document.whole().variantName())) + keysOf(document.whole().variants);
    default:
        break;
    }
    if (namesAVariable(property))
        return variablesOf(document);
    QStringList names;
    if (property.name == "filter") {
        names = {"player", "enemy"};
        for (const auto& entry : document.definitions().enemyTypes) {
            for (const std::string& tag : entry.second.tags)
                names << toQString(tag);
        }
    }
    for (const Entity& entity : document.layout().entities) {
        if (property.names == Names::Entity && accepts(property, entity)) {
            names << toQString(entity.name);
        } else if (property.name == "layer") {
            names << toQString(entity.layer);
        } else if (takesTagsOf(property, entity)) {
            for (const std::string& tag : entity.tags)
                names << toQString(tag);
        }
    }
    if (property.name == "ability") {
        for (const auto& [name, set] : document.definitions().abilitySets) {
            for (const Ability& ability : set.abilities)
                names << toQString(ability.name);
        }
    }
    return tidied(names);
}

QStringList factionsOf(const Document& document)
{
    QStringList names{toQString(Player().faction), toQString(EnemyType().faction)};
    for (const auto& [name, type] : document.definitions().enemyTypes)
        names << toQString(type.faction);
    for (const Entity& entity : document.layout().entities) {
        if (const auto* player = entity.as<Player>())
            names << toQString(player->faction);
        else if (const auto* placer = entity.as<Placer>(); placer && placer->faction)
            names << toQString(*placer->faction);
    }
    for (const auto& pair : document.layout().settings.allies) {
        for (const std::string& name : pair)
            names << toQString(name);
    }
    return tidied(names);
}

bool isDangling(const Document& document, Names what, const std::string& name)
{
    switch (what) {
    case Names::Entity:
        return !document.find(name);
    case Names::EnemyType:
        return !document.definitions().enemyTypes.contains(name);
    case Names::AbilitySet:
        return !document.definitions().abilitySets.contains(name);
    case Names::AiRules:
        return !document.definitions().aiRules.contains(name);
    case Names::Variant:
        return std::ranges::count(variantNames(document.whole()), name) == 0;
    default:
        return false;
    }
}

Json inheritedValue(const Document& document, const Entity& entity, const Property& property)
{
    const auto* placer = entity.as<Placer>();
    const Property* own = placer ? EnemyType::table().find(property.name) : nullptr;
    const auto type = own ? resolveEnemy(*placer, document.definitions()) : std::nullopt;
    return type ? own->get(*type, Notation::Changed) : Json();
}

} // namespace garrison
