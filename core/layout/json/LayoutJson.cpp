#include "core/layout/json/LayoutJson.h"

#include "core/layout/Mistakes.h"
#include "core/layout/Variants.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_set>

namespace garrison {

namespace {

Result<> checkHeader(const Json& json)
{
    if (!json.is_object() || json.value("format", Json()) != kLayoutFormat)
        return fail(R"(is not a Garrison layout: it lacks "format": "{}")", kLayoutFormat);
    const Json version = json.value("version", Json(kLayoutVersion));
    if (!version.is_number() || version < 1)
        return fail("version must be a number from 1, not {}", version.dump());
    if (version > kLayoutVersion)
        return fail("is version {} of the format, from a newer Garrison. This one reads up to version {}.",
                    version.dump(), kLayoutVersion);
    return {};
}

/// An entity that was copied in a text editor brings its original's id along, and a derived id may be one that a
/// renamed entity still has. A written id goes to the first that claims it, and the others get free ones.
void makeIdsUnique(std::vector<Entity>& entities, const Json& written)
{
    std::unordered_set<std::string> taken;
    std::vector<Entity*> unsettled;
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (written[i].value("id", Json()) != entities[i].id || !taken.insert(entities[i].id).second)
            unsettled.push_back(&entities[i]);
    }
    for (Entity* entity : unsettled) {
        entity->id = idFromName(entity->name);
        while (!taken.insert(entity->id).second)
            entity->id = idFromName(entity->id + entity->name);
    }
}

Result<> readEntities(Layout& layout, const Json& list)
{
    if (!list.is_array())
        return fail("entities must be a list");
    if (list.size() > kMostEntities)
        return fail("has {} entities, and the limit is {}", list.size(), kMostEntities);
    std::unordered_set<std::string> names;
    layout.entities.reserve(list.size());
    Mistakes mistakes;
    for (std::size_t i = 0; i < list.size() && !mistakes.isFull(); ++i) {
        auto entity = entityFromJson(list[i]);
        if (entity && !names.insert(entity->name).second)
            entity = fail("the name \"{}\" is used twice", entity->name);
        if (entity)
            layout.entities.push_back(std::move(*entity));
        else
            mistakes.add(entity.error(), fmt::format("entities[{}]", i));
    }
    if (!mistakes.isEmpty())
        return mistakes.failure();
    makeIdsUnique(layout.entities, list);
    return {};
}

Result<> readIncludeList(Layout& layout, const Json& list)
{
    if (!list.is_array() || !std::ranges::all_of(list, &Json::is_string))
        return fail("include must be a list of file names");
    for (const Json& path : list)
        layout.includes.push_back({.path = path.get<std::string>()});
    return {};
}

template <typename T>
Result<> readRecord(T& record, std::string_view key, const Json& json)
{
    if (const Result<> read = T::table().read(record, json); !read)
        return failEachIn(key, read.error());
    return {};
}

} // namespace

bool isDefinitionSection(std::string_view key)
{
    bool isSection = false;
    Definitions::forEachSection([&](std::string_view section, auto) { isSection |= section == key; });
    return isSection;
}

Json layoutToJson(const Layout& layout)
{
    // Adding a key to an ordered object copies the values before it, so the entities go in last.
    Json json{{"format", kLayoutFormat}, {"version", kLayoutVersion}};
    json.update(layout.unknown.toJson());
    if (!layout.variant.empty())
        json["variant"] = layout.variant;
    json["level"] = LevelSource::table().write(layout.level);
    if (Json settings = Settings::table().write(layout.settings); !settings.empty())
        json["settings"] = std::move(settings);
    for (const IncludedFile& file : layout.includes)
        json["include"].push_back(file.path);
    if (!layout.editor.isEmpty())
        json["editor"] = layout.editor.toJson();
    json.update(definitionsToJson(layout.definitions));
    if (!layout.variants.empty())
        json["variants"] = variantsToJson(layout.variants);
    Json& entities = json["entities"] = Json::array();
    for (const Entity& entity : layout.entities)
        entities.push_back(entityToJson(entity));
    return json;
}

Result<Layout> layoutFromJson(const Json& json)
{
    if (const Result<> header = checkHeader(json); !header)
        return fail(header.error());
    Layout layout;
    Mistakes mistakes;
    if (auto definitions = definitionsFromJson(json))
        layout.definitions = std::move(*definitions);
    else
        mistakes.add(definitions.error());

    Json unknown = Json::object();
    for (const auto& [key, value] : json.items()) {
        Result<> read;
        if (key == "level")
            read = readRecord(layout.level, key, value);
        else if (key == "settings")
            read = readRecord(layout.settings, key, value);
        else if (key == "include")
            read = readIncludeList(layout, value);
        else if (key == "entities")
            read = readEntities(layout, value);
        else if (key == "variants")
            read = variantsFromJson(value).map([&](Named<JsonObject> all) { layout.variants = std::move(all); });
        else if (key == "variant" && !value.is_string())
            read = fail("variant must be the name of the variant that this file was exported from");
        else if (key == "variant")
            layout.variant = value.get<std::string>();
        else if (key == "editor" && !value.is_object())
            read = fail("editor must be an object");
        else if (key == "editor")
            layout.editor = JsonObject::from(value);
        else if (key != "format" && key != "version" && !isDefinitionSection(key))
            unknown[key] = value;
        if (!read)
            mistakes.add(read.error());
    }
    if (!mistakes.isEmpty())
        return mistakes.failure();
    if (layout.variants.contains(layout.variantName()))
        return fail("variants: \"{}\" is the plain layout, which has no overrides", layout.variantName());
    layout.unknown = JsonObject::from(unknown);
    return layout;
}

} // namespace garrison
