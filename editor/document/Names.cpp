#include "editor/document/Names.h"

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
    default:
        break;
    }
    QStringList names;
    for (const Entity& entity : document.layout().entities) {
        if (property.names == Names::Entity && accepts(property, entity)) {
            names << toQString(entity.name);
        } else if (property.name == "layer") {
            names << toQString(entity.layer);
        } else if (property.name == "tags") {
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
