#include "core/export/engines/EngineNames.h"

#include "core/base/EmbeddedFile.h"
#include "core/layout/References.h"

#include <algorithm>
#include <set>

namespace garrison {

std::span<const EmbeddedFile> engineSourceFiles();

namespace {

void collectTypes(const PropertyTable& table, std::vector<const Property*>& types)
{
    for (const Property& property : table.properties) {
        if (property.type == ValueType::Record)
            collectTypes(property.table(), types);
        const auto isSame = [&](const Property* other) { return typeNameOf(*other) == typeNameOf(property); };
        const bool needsType =
            property.type == ValueType::Record || (property.type == ValueType::Choice && !property.isOptional);
        if (needsType && std::ranges::none_of(types, isSame))
            types.push_back(&property);
    }
}

char asciiUpper(char c)
{
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

} // namespace

std::string pascalCase(std::string_view name)
{
    std::string result;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] != '_')
            result += i == 0 || name[i - 1] == '_' ? asciiUpper(name[i]) : name[i];
    }
    return result;
}

std::string typeNameOf(const Property& property)
{
    static const Named<std::string> byProperty{
        {"abilities", "Ability"},
        {"considerations", "Consideration"},
        {"do", "Verb"},
        {"engine", "EngineAssets"},
        {"input", "Measure"},
        {"kind", "AbilityKind"},
        {"moves", "CombatMove"},
        {"nav", "NavSettings"},
        {"on_ability", "AbilityCall"},
        {"on_alert", "Call"},
        {"on_health", "HealthCall"},
        {"rules", "Rule"},
        {"significance", "SignificanceTier"},
        {"special_1", "SpecialSlot"},
        {"special_2", "SpecialSlot"},
        {"special_3", "SpecialSlot"},
        {"stops", "RouteStop"},
        {"targets", "Call"},
        {"thresholds", "Threshold"},
        {"when", "Consideration"},
    };
    const std::string* name = findNamed(byProperty, property.name);
    return name ? *name : pascalCase(property.name);
}

std::vector<const Property*> typesUsedBy(std::span<const Sheet> sheets)
{
    std::vector<const Property*> types;
    for (const Sheet& sheet : sheets)
        collectTypes(*sheet.table, types);
    return types;
}

Named<std::string> engineNames(const std::vector<std::string>& names, const NameRules& rules)
{
    const auto keyOf = [&](std::string name) {
        if (rules.ignoresCase)
            std::ranges::transform(name, name.begin(), asciiUpper);
        return name;
    };
    const auto isForbidden = [&](char c) {
        return static_cast<unsigned char>(c) < ' ' || rules.forbidden.find(c) != std::string_view::npos;
    };
    std::set<std::string> taken;
    for (const std::string& name : rules.reserved)
        taken.insert(keyOf(name));

    Named<std::string> result;
    for (const std::string& name : names) {
        if (std::ranges::none_of(name, isForbidden) && taken.insert(keyOf(name)).second)
            result[name] = name;
    }
    for (const std::string& name : names) {
        if (result.contains(name))
            continue;
        std::string allowed = name;
        std::ranges::replace_if(allowed, isForbidden, '_');
        result[name] = uniqueName(allowed, [&](const std::string& tried) { return taken.contains(keyOf(tried)); });
        taken.insert(keyOf(result[name]));
    }
    return result;
}

std::string engineSource(std::string_view name)
{
    return std::string(std::ranges::find(engineSourceFiles(), name, &EmbeddedFile::name)->text);
}

} // namespace garrison
