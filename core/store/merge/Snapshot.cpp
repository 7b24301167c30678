#include "core/store/merge/Snapshot.h"

#include "core/files/LayoutPaths.h"
#include "core/layout/Variants.h"
#include "core/layout/json/LayoutJson.h"

#include <algorithm>

namespace garrison {

namespace {

void fillDefaults(const PropertyTable& table, Json& record)
{
    for (const Property& property : table.properties) {
        const std::string name(property.name);
        if (!record.contains(name))
            record[name] = table.defaultOf(property);
        if (property.type == ValueType::Record && record[name].is_object())
            fillDefaults(property.table(), record[name]);
    }
}

template <typename T>
void fillSection(Json& section, Named<T> Definitions::*)
{
    for (Json& definition : section)
        fillDefaults(T::table(), definition);
}

} // namespace

LayoutSnapshot LayoutSnapshot::of(Layout layout, const Renames& renames)
{
    if (!renames.empty()) {
        forEachRecord(layout, [&](const PropertyTable& table, Record& record) {
            renameReferences(table, record, Names::Entity, renames);
        });
    }
    LayoutSnapshot snapshot;
    // With no folder to be relative to, paths stay absolute.
    Json& rest = snapshot.rest = layoutToJson(layout, "");
    for (std::size_t i = 0; i < layout.entities.size(); ++i) {
        const Entity& entity = layout.entities[i];
        snapshot.order.push_back(entity.id);
        fillDefaults(entity.table(), snapshot.entities[entity.id] = std::move(rest["entities"][i]));
    }
    rest.erase("entities");
    rest.emplace("include", Json::array());
    for (const char* key : {"settings", "editor", "variants"})
        rest.emplace(key, Json::object());
    for (Json& variant : rest["variants"])
        renameTargets(variant, "entities", renames);
    fillDefaults(LevelSource::table(), rest["level"]);
    fillDefaults(Settings::table(), rest["settings"]);
    Definitions::forEachSection([&](const char* key, auto section) {
        rest.emplace(key, Json::object());
        fillSection(rest[key], section);
    });
    return snapshot;
}

Result<Layout> LayoutSnapshot::toLayout() const
{
    Json document = rest;
    Json& list = document["entities"] = Json::array();
    for (const std::string& id : order) {
        if (const Json* each = entity(id))
            list.push_back(*each);
    }
    return layoutFromJson(document, "");
}

const Json* LayoutSnapshot::entity(const std::string& id) const
{
    const auto found = entities.find(id);
    return found == entities.end() ? nullptr : &found->second;
}

const Json* memberOf(const Json* object, const std::string& key)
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
                               [&](const std::string& key) { return sameValue(memberOf(a, key), memberOf(b, key)); });
}

std::vector<std::string> keysOf(std::initializer_list<const Json*> objects)
{
    std::vector<std::string> keys;
    for (const Json* object : objects) {
        if (!object || !object->is_object())
            continue;
        for (auto member = object->begin(); member != object->end(); ++member) {
            if (std::ranges::find(keys, member.key()) == keys.end())
                keys.push_back(member.key());
        }
    }
    return keys;
}

std::string placeOfEntity(const Json& entity)
{
    return fmt::format("{} \"{}\"", entity["kind"].get<std::string>(), entity["name"].get<std::string>());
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

ValuePath ValuePath::operator/(const std::string& key) const
{
    if (place.empty())
        return {key, {}};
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
    return {place, field.empty() ? key : fmt::format("{}.{}", field, key)};
}

} // namespace garrison
