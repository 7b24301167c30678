#include "core/store/merge/Values.h"

#include "core/layout/json/LayoutJson.h"

#include <algorithm>

namespace garrison {

void fillDefaults(const PropertyTable& table, Json& record)
{
    for (const Property& property : table.properties)
        fillDefault(table, property, record);
}

void fillDefault(const PropertyTable& table, const Property& property, Json& record)
{
    if (!record.contains(property.name))
        record[property.name] = table.defaultOf(property);
    if (property.type == ValueType::Record && record[property.name].is_object())
        fillDefaults(property.table(), record[property.name]);
}

const Json* memberOf(const Json* object, std::string_view key)
{
    return object && object->contains(key) ? &(*object)[key] : nullptr;
}

bool sameValue(const Json* a, const Json* b)
{
    if (!a || !b)
        return a == b;
    if (*a == *b)
        return true;
    if (!a->is_object() || !b->is_object() || a->size() != b->size())
        return false;
    return std::ranges::all_of(keysOf({a}),
                               [&](std::string_view key) { return sameValue(memberOf(a, key), memberOf(b, key)); });
}

KeyList keysOf(std::initializer_list<const Json*> objects)
{
    KeyList keys;
    for (const Json* object : objects) {
        if (!object || !object->is_object())
            continue;
        for (auto member = object->begin(); member != object->end(); ++member) {
            if (std::ranges::find(keys, member.key()) == keys.end())
                keys.emplace_back(member.key());
        }
    }
    return keys;
}

std::optional<Json> itemsByName(const Json* list, const ValuePath& path)
{
    const bool isMoves = path.field == "moves" && path.place.starts_with("ai_rules ");
    const bool isAbilities = path.field == "abilities" && path.place.starts_with("ability_sets ");
    const bool isCalls = path.field == "on_ability" && path.place.starts_with("placer ");
    if (!list || !list->is_array() || !(isMoves || isAbilities || isCalls))
        return std::nullopt;
    Json items = Json::object();
    for (Json item : *list) {
        fillDefaults(isCalls ? AbilityCall::table() : (isMoves ? Move::table() : Ability::table()), item);
        const auto name = item[isCalls ? "ability" : "name"].get<std::string>();
        if (name.empty() || !items.emplace(name, std::move(item)).second)
            return std::nullopt;
    }
    return items;
}

ValuePath ValuePath::operator/(std::string_view key) const
{
    if (place.empty())
        return {std::string(key), {}};
    if (place == "variants")
        return {fmt::format("variants \"{}\"", key), {}, InVariants::Variant};
    if (inVariants == InVariants::Variant && key == "settings")
        return {place + ": settings", {}, InVariants::Overrides};
    if (inVariants == InVariants::Variant && (key == "entities" || (isDefinitionSection(key) && key != "scenarios")))
        return {fmt::format("{}: {}", place, key), {}, InVariants::Section};
    if (inVariants == InVariants::Section)
        return {fmt::format("{} \"{}\"", place, key), {}, InVariants::Overrides};
    if (isDefinitionSection(place))
        return {fmt::format("{} \"{}\"", place, key), {}};
    return {place, field.empty() ? std::string(key) : fmt::format("{}.{}", field, key)};
}

} // namespace garrison
