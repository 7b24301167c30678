#include "core/layout/VariantList.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

void dropOverrides(Layout& layout, const OverrideTarget& target)
{
    for (const auto& entry : layout.variants)
        revertOverride(layout, entry.first, target);
}

void removeEntities(Layout& layout, const std::function<bool(const Entity&)>& isGone)
{
    std::vector<std::string> names;
    for (const Entity& entity : layout.entities) {
        if (isGone(entity))
            names.push_back(entity.name);
    }
    if (names.empty())
        return;
    std::erase_if(layout.entities, isGone);
    for (auto& entry : layout.variants) {
        Json variant = entry.second.toJson();
        for (const std::string& name : names)
            setOverrides(variant, {"entities", name}, Json::object());
        entry.second = JsonObject::from(variant);
    }
}

void revertOverride(Layout& layout, std::string_view name, const OverrideTarget& target, const std::string& field)
{
    const auto found = layout.variants.find(name);
    if (found == layout.variants.end())
        return;
    Json variant = found->second.toJson();
    Json overrides = field.empty() ? Json::object() : overridesOf(variant, target);
    overrides.erase(field);
    setOverrides(variant, target, std::move(overrides));
    found->second = JsonObject::from(variant);
}

Result<> checkVariantName(const Layout& layout, const std::string& name)
{
    if (name.empty())
        return fail("A variant needs a name.");
    if (name == kDefaultVariant || std::ranges::count(variantNames(layout), name) > 0)
        return fail("There is already a variant called \"{}\".", name);
    return {};
}

void addVariant(Layout& layout, const std::string& name, std::string_view model)
{
    const JsonObject* overrides = findNamed(layout.variants, model);
    const std::string_view modelName = overrides ? model : layout.variantName();
    for (Entity& entity : layout.entities) {
        if (std::ranges::count(entity.onlyIn, modelName) > 0 && std::ranges::count(entity.onlyIn, name) == 0)
            entity.onlyIn.push_back(name);
    }
    layout.variants.emplace(name, overrides ? *overrides : JsonObject());
}

void removeVariant(Layout& layout, const std::string& name)
{
    layout.variants.erase(name);
    removeEntities(layout, [&](const Entity& entity) {
        return !entity.onlyIn.empty() && std::ranges::count(entity.onlyIn, name) == std::ssize(entity.onlyIn);
    });
    for (Entity& entity : layout.entities) {
        if (!entity.onlyIn.empty())
            setInVariant(layout, entity, name, false);
    }
    std::erase_if(layout.definitions.scenarios, [&](const auto& entry) { return entry.second.variant == name; });
}

bool setInVariant(const Layout& layout, Entity& entity, std::string_view name, bool isIn)
{
    const std::vector<std::string> all = variantNames(layout);
    std::vector<std::string> names = entity.onlyIn.empty() ? all : entity.onlyIn;
    if (!isIn)
        std::erase(names, name);
    else if (std::ranges::count(names, name) == 0)
        names.emplace_back(name);
    if (names.empty())
        return false;
    entity.onlyIn = std::ranges::is_permutation(names, all) ? std::vector<std::string>() : std::move(names);
    return true;
}

} // namespace garrison
