#include "core/layout/Variants.h"

#include "core/layout/Overrides.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_map>

namespace garrison {

namespace {

bool isKeyedByName(std::string_view section)
{
    return section == "entities" || section == "enemy_types" || section == "ability_sets" || section == "ai_rules";
}

/// Calls `visit(name, overrides)` for each target in a section that is keyed by name.
template <typename Visit>
void forEachTarget(Json& variant, const char* section, Visit visit)
{
    if (const auto found = variant.find(section); found != variant.end() && isKeyedByName(section)) {
        for (const auto& entry : found->items())
            visit(entry.key(), entry.value());
    }
}

std::unordered_map<std::string_view, Entity*> entitiesByName(Layout& layout)
{
    std::unordered_map<std::string_view, Entity*> named;
    for (Entity& entity : layout.entities)
        named.try_emplace(entity.name, &entity);
    return named;
}

std::vector<VariantFault> applyVariant(Layout& layout, Json variant)
{
    using Sort = VariantFault::Sort;
    std::vector<VariantFault> faults;
    const auto apply = [&](const OverrideTarget& target, auto* record, const Json& overrides) {
        if (!record) {
            faults.push_back({Sort::NoSuchTarget, target, "", "there is none of that name to override"});
            return;
        }
        for (RefusedOverride& refused : applyOverrides(record->table(), *record, overrides))
            faults.push_back({Sort::BadValue, target, std::move(refused.field), std::move(refused.message)});
    };

    for (const auto& [key, value] : variant.items()) {
        if (key == "settings") {
            apply({key, ""}, &layout.settings, value);
        } else if (!isKeyedByName(key) && key != "note") {
            faults.push_back({Sort::UnknownSection,
                              {key, ""},
                              "",
                              "has no effect. A variant holds settings, enemy_types, ability_sets, ai_rules, entities "
                              "and a note"});
        }
    }
    const Definitions all = layout.allDefinitions();
    Definitions::forEachSection([&](const char* key, auto section) {
        forEachTarget(variant, key, [&](const std::string& name, const Json& overrides) {
            const auto* plain = findNamed(all.*section, name);
            apply({key, name}, plain ? &((layout.definitions.*section)[name] = *plain) : nullptr, overrides);
        });
    });
    const auto named = entitiesByName(layout);
    forEachTarget(variant, "entities", [&](const std::string& name, const Json& overrides) {
        const auto found = named.find(name);
        apply({"entities", name}, found == named.end() ? nullptr : found->second, overrides);
    });
    return faults;
}

template <typename T, typename Visit>
void rewriteOverridesOf(T record, Json& overrides, Visit visit)
{
    Json sound = overrides;
    for (const RefusedOverride& refused : applyOverrides(record.table(), record, overrides))
        sound.erase(refused.field);
    const T before = record;
    visit(record);
    if (record == before)
        return;
    refreshOverrides(record.table(), before, record, sound);
    overrides.update(sound);
}

template <typename T>
T blankOf(Named<T> Definitions::*)
{
    return {};
}

Result<> checkVariantShape(const Json& variant)
{
    if (!variant.is_object())
        return fail("must be an object in braces");
    for (const auto& [key, section] : variant.items()) {
        if ((key == "settings" || isKeyedByName(key)) && !section.is_object())
            return fail("{} must be an object{}", key, key == "settings" ? " in braces" : " keyed by name");
        if (!isKeyedByName(key))
            continue;
        for (const auto& target : section.items()) {
            if (!target.value().is_object())
                return fail("{} \"{}\": must be an object with the fields to override", key, target.key());
        }
    }
    return {};
}

/// With no empty object, and with the sections in one order, so that equal variants have equal text.
Json tidyVariant(const Json& variant)
{
    Json kept = Json::object();
    for (const char* key : {"note", "settings", "enemy_types", "ability_sets", "ai_rules", "entities"}) {
        Json section = variant.value(key, Json::object());
        for (auto target = section.begin(); isKeyedByName(key) && target != section.end();)
            target = target->empty() ? section.erase(target) : std::next(target);
        kept[key] = std::move(section);
    }
    for (const auto& [key, value] : variant.items())
        kept.emplace(key, Json(value));
    for (auto section = kept.begin(); section != kept.end();)
        section = *section == Json::object() ? kept.erase(section) : std::next(section);
    return kept;
}

} // namespace

bool usesVariants(const Layout& layout)
{
    return !layout.variants.empty()
        || std::ranges::any_of(layout.entities, [](const Entity& entity) { return !entity.onlyIn.empty(); });
}

std::vector<std::string> variantNames(const Layout& layout)
{
    std::vector<std::string> names{std::string(layout.variantName())};
    for (const auto& entry : layout.variants)
        names.push_back(entry.first);
    return names;
}

std::string VariantFault::text() const
{
    return target.name.empty() ? fmt::format("{}: {}", target.section, message)
                               : fmt::format("{} \"{}\": {}", target.section, target.name, message);
}

Result<Layout> resolveVariant(Layout layout, std::string_view name, std::vector<VariantFault>* faults)
{
    const JsonObject* variant = findNamed(layout.variants, name);
    if (!variant && !name.empty() && name != layout.variantName())
        return fail("there is no variant \"{}\". The layout has {}", name, fmt::join(variantNames(layout), ", "));
    if (variant) {
        const std::vector<VariantFault> found = applyVariant(layout, variant->toJson());
        if (faults)
            faults->insert(faults->end(), found.begin(), found.end());
    }
    if (!layout.variants.empty())
        layout.variant = std::string(variant ? name : layout.variantName());
    layout.variants.clear();
    for (Entity& entity : layout.entities)
        entity.enabled = entity.enabled && !layout.leavesOut(entity);
    return layout;
}

Result<Named<JsonObject>> variantsFromJson(const Json& json)
{
    if (!json.is_object())
        return fail("variants must be an object keyed by name");
    Named<JsonObject> variants;
    for (const auto& [name, variant] : json.items()) {
        if (name.empty())
            return fail("variants: a variant needs a name");
        if (const Result<> shape = checkVariantShape(variant); !shape)
            return failIn(fmt::format("variants \"{}\"", name), shape.error());
        variants[name] = JsonObject::from(tidyVariant(variant));
    }
    return variants;
}

Json variantsToJson(const Named<JsonObject>& variants)
{
    Json json = Json::object();
    for (const auto& [name, variant] : variants)
        json[name] = variant.toJson();
    return json;
}

Json overridesOf(const Json& variant, const OverrideTarget& target)
{
    const auto section = variant.find(target.section);
    if (section == variant.end())
        return Json::object();
    return isKeyedByName(target.section) ? section->value(target.name, Json::object()) : *section;
}

void setOverrides(Json& variant, const OverrideTarget& target, Json overrides)
{
    const bool isNewSection = !variant.contains(target.section);
    if (isNewSection && overrides.empty())
        return;
    Json& section = variant[target.section];
    if (!isKeyedByName(target.section))
        section = std::move(overrides);
    else if (overrides.empty())
        section.erase(target.name);
    else
        section[target.name] = std::move(overrides);
    if (section.empty())
        variant.erase(target.section);
    else if (isNewSection)
        variant = tidyVariant(variant);
}

const char* sectionOf(Names what)
{
    if (what == Names::Entity)
        return "entities";
    if (what == Names::EnemyType)
        return "enemy_types";
    if (what == Names::AbilitySet)
        return "ability_sets";
    return what == Names::AiRules ? "ai_rules" : nullptr;
}

void rewriteOverrides(Layout& layout, const std::function<void(const PropertyTable&, Record&)>& visit)
{
    const auto visitRecord = [&](auto& record) { visit(record.table(), record); };
    for (auto& entry : layout.variants) {
        Json variant = entry.second.toJson();
        if (variant.contains("settings"))
            rewriteOverridesOf(Settings(), variant["settings"], visitRecord);
        Definitions::forEachSection([&](const char* key, auto section) {
            forEachTarget(variant, key, [&](const std::string&, Json& overrides) {
                rewriteOverridesOf(blankOf(section), overrides, visitRecord);
            });
        });
        entry.second = JsonObject::from(variant);
    }
    rewriteEntityOverrides(layout, visitRecord);
}

void rewriteEntityOverrides(Layout& layout, const std::function<void(Entity&)>& visit)
{
    if (layout.variants.empty())
        return;
    const auto named = entitiesByName(layout);
    for (auto& entry : layout.variants) {
        Json variant = entry.second.toJson();
        forEachTarget(variant, "entities", [&](const std::string& name, Json& overrides) {
            if (const auto found = named.find(name); found != named.end())
                rewriteOverridesOf(Entity::make(found->second->kind(), name), overrides, visit);
        });
        entry.second = JsonObject::from(variant);
    }
}

void renameTargets(Json& variant, const char* section, const Named<std::string>& renames)
{
    Json renamed = Json::object();
    forEachTarget(variant, section, [&](const std::string& name, const Json& overrides) {
        if (const std::string* newName = findNamed(renames, name))
            renamed[*newName] = overrides;
        else
            renamed.emplace(name, Json(overrides));
    });
    if (!renamed.empty())
        variant[section] = std::move(renamed);
}

} // namespace garrison
