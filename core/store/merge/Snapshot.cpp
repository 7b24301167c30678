#include "core/store/merge/Snapshot.h"

#include "core/files/LayoutPaths.h"
#include "core/layout/Variants.h"
#include "core/layout/json/LayoutJson.h"

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

template <typename T>
void fillSection(Json& section, Named<T> Definitions::*)
{
    for (Json& definition : section)
        fillDefaults(T::table(), definition);
}

/// The entity's table, with only the properties that could hold a reference to another.
const PropertyTable& referringTableOf(const Entity& entity)
{
    static const std::vector<PropertyTable> tables = [] {
        std::vector<PropertyTable> all;
        for (const KindInfo& info : allKinds()) {
            std::erase_if(all.emplace_back(Entity::table(info.kind)).properties, [](const Property& property) {
                return property.names != Names::Entity && property.type != ValueType::Record;
            });
        }
        return all;
    }();
    return tables[static_cast<std::size_t>(entity.kind())];
}

std::unordered_set<std::string> overriddenIn(const Json& variants)
{
    std::unordered_set<std::string> names;
    for (const Json& variant : variants) {
        for (const std::string_view name : keysOf({memberOf(&variant, "entities")}))
            names.emplace(name);
    }
    return names;
}

/// A blank for each entity that a variant overrides, since what an override means depends on the entity's kind.
std::vector<Entity> blanksFor(const Json& variants, const std::vector<const Entity*>& entities)
{
    std::unordered_set<std::string> overridden = overriddenIn(variants);
    std::vector<Entity> blanks;
    for (const Entity* entity : entities) {
        if (overridden.erase(entity->name) > 0)
            blanks.push_back(Entity::make(entity->kind(), entity->name));
    }
    return blanks;
}

/// The layout with blanksFor() in place of its entities.
Result<Layout> withBlanks(const LayoutSnapshot& snapshot)
{
    Json document = snapshot.rest;
    Json& list = document["entities"] = Json::array();
    for (const Entity& blank : blanksFor(snapshot.rest["variants"], snapshot.entities))
        list.push_back(entityToJson(blank));
    return layoutFromJson(document, "");
}

} // namespace

EntityIndex::EntityIndex(const Layout& layout)
    : m_byId(layout.entities.size())
{
    for (const Entity& entity : layout.entities)
        m_byId[entity.id] = &entity;
}

const Entity* EntityIndex::operator[](std::string_view id) const
{
    const auto found = m_byId.find(id);
    return found == m_byId.end() ? nullptr : found->second;
}

LayoutSnapshot LayoutSnapshot::of(Layout& layout, const Renames& renames)
{
    LayoutSnapshot snapshot;
    for (Entity& entity : layout.entities) {
        if (!renames.empty())
            renameReferences(referringTableOf(entity), entity, Names::Entity, renames);
        snapshot.entities.push_back(&entity);
    }
    std::vector<Entity> setAside = std::exchange(layout.entities, {});
    Layout others = layout;
    layout.entities = std::move(setAside);
    others.entities = blanksFor(variantsToJson(others.variants), snapshot.entities);
    if (!renames.empty()) {
        forEachRecord(others, [&](const PropertyTable& table, Record& record) {
            renameReferences(table, record, Names::Entity, renames);
        });
    }
    // With no folder to be relative to, paths stay absolute.
    Json& rest = snapshot.rest = layoutToJson(std::move(others), "");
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
    if (entities.size() > kMostEntities)
        return fail("has {} entities, and the limit is {}", entities.size(), kMostEntities);
    Result<Layout> layout = withBlanks(*this);
    if (!layout)
        return layout;
    layout->entities.clear();
    layout->entities.reserve(entities.size());
    for (const Entity* entity : entities)
        layout->entities.push_back(*entity);
    return layout;
}

KeyList LayoutSnapshot::ids() const
{
    KeyList ids(entities.size());
    std::ranges::transform(entities, ids.begin(), &Entity::id);
    return ids;
}

std::unordered_set<std::string> LayoutSnapshot::namesReferredTo() const
{
    std::unordered_set<std::string> names = overriddenIn(rest["variants"]);
    const auto collect = [&](const PropertyTable& table, const Record& record) {
        forEachValue(table, record, [&](const Property& property, const Json& value) {
            if (property.names == Names::Entity)
                names.insert(value.get_ref<const std::string&>());
        });
    };
    Layout others = withBlanks(*this).value_or(Layout());
    forEachRecord(others, collect);
    for (const Entity* entity : entities)
        collect(referringTableOf(*entity), *entity);
    return names;
}

bool isEqual(const Entity* a, const Entity* b)
{
    return a && b ? *a == *b : a == b;
}

EntityValues::EntityValues(std::initializer_list<const Entity*> versions)
{
    for (const Entity* version : versions) {
        Json& json = m_values.emplace_back();
        if (!version)
            continue;
        Entity entity = *version;
        relatePaths(entity.table(), entity, "");
        json = entityToJson(entity);
    }
    // One that came, went or became another kind is quoted whole.
    const Entity* first = *versions.begin();
    const bool isOneKind =
        std::ranges::all_of(versions, [&](const Entity* each) { return each && each->kind() == first->kind(); });
    auto json = m_values.begin();
    for (const Entity* version : versions) {
        Json& own = *json++;
        if (!version)
            continue;
        for (const Property& property : version->table().properties) {
            const auto hasIt = [&](const Json& each) { return each.contains(property.name); };
            if (!isOneKind || std::ranges::any_of(m_values, hasIt))
                fillDefault(version->table(), property, own);
        }
    }
}

const Json* EntityValues::operator[](std::size_t version) const
{
    return m_values[version].is_null() ? nullptr : &m_values[version];
}

Result<Entity> EntityValues::read(const Json& json)
{
    Result<Entity> entity = entityFromJson(json);
    if (entity)
        resolvePaths(entity->table(), *entity, "");
    return entity;
}

std::string placeOfEntity(const Entity& entity)
{
    return fmt::format("{} \"{}\"", infoOf(entity.kind()).name, entity.name);
}

} // namespace garrison
