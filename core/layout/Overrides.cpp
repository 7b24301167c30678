#include "core/layout/Overrides.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

bool isNestedRecord(const Property& property)
{
    return property.type == ValueType::Record && property.listDepth == 0;
}

/// Of a record that was written without its defaults.
Json writtenField(const PropertyTable& table, const Property& property, const Json& record)
{
    const auto found = record.find(property.name);
    return found == record.end() ? table.defaultOf(property) : *found;
}

Json overlaid(const Property& property, Json value, const Json& given)
{
    if (!isNestedRecord(property) || !value.is_object() || !given.is_object())
        return given;
    const PropertyTable& table = property.table();
    for (const auto& [name, field] : given.items()) {
        const Property* inner = table.find(name);
        Json merged = inner ? overlaid(*inner, writtenField(table, *inner, value), field) : field;
        value[name] = std::move(merged);
    }
    return value;
}

void noteValue(const Property& property, const Json& plain, const Json& before, const Json& after, Json& overrides)
{
    if (before == after)
        return;
    const std::string name(property.name);
    Json noted = after;
    if (isNestedRecord(property) && plain.is_object() && after.is_object()) {
        const PropertyTable& table = property.table();
        const Json& was = before.is_object() ? before : plain;
        noted = overrides.contains(name) && overrides[name].is_object() ? overrides[name] : Json::object();
        for (const Property& inner : table.properties) {
            noteValue(inner, writtenField(table, inner, plain), writtenField(table, inner, was),
                      writtenField(table, inner, after), noted);
        }
        if (noted.empty()) {
            overrides.erase(name);
            return;
        }
    } else if (after == plain) {
        overrides.erase(name);
        return;
    }
    overrides[name] = std::move(noted);
}

void refreshValue(const Property& property, const Json& before, const Json& after, Json& overrides)
{
    const auto given = overrides.find(property.name);
    if (given == overrides.end() || before == after)
        return;
    if (!isNestedRecord(property) || !given->is_object() || !before.is_object() || !after.is_object()) {
        *given = after;
        return;
    }
    const PropertyTable& table = property.table();
    for (const Property& inner : table.properties)
        refreshValue(inner, writtenField(table, inner, before), writtenField(table, inner, after), *given);
}

} // namespace

bool isSharedField(const PropertyTable& table, std::string_view field)
{
    static constexpr std::string_view kOfEntities[] = {"kind", "name", "id", "layer", "only_in"};
    return std::ranges::count(kOfEntities, field) > 0 && table.find("only_in");
}

std::vector<RefusedOverride> applyOverrides(const PropertyTable& table, Record& record, const Json& overrides)
{
    std::vector<RefusedOverride> refused;
    for (const auto& [name, given] : overrides.items()) {
        const Property* property = table.find(name);
        if (isSharedField(table, name)) {
            refused.push_back({name, name + " is the same in every variant, and cannot be overridden"});
        } else if (!property) {
            table.assign(record, Json{{name, given}});
        } else if (const Result<> set =
                       property->set(record, overlaid(*property, property->get(record, Notation::Changed), given));
                   !set) {
            refused.push_back({name, set.error().message});
        }
    }
    return refused;
}

void noteOverrides(const PropertyTable& table, const Record& plain, const Record& before, const Record& after,
                   Json& overrides)
{
    for (const Property& property : table.properties) {
        const auto in = [&](const Record& record) { return property.get(record, Notation::Changed); };
        if (!isSharedField(table, property.name))
            noteValue(property, in(plain), in(before), in(after), overrides);
    }
    const Json wereUnknown = before.unknown.toJson();
    const Json areUnknown = after.unknown.toJson();
    for (const auto& entry : wereUnknown.items()) {
        if (!areUnknown.contains(entry.key()))
            overrides.erase(entry.key());
    }
}

void refreshOverrides(const PropertyTable& table, const Record& before, const Record& after, Json& overrides)
{
    for (const Property& property : table.properties) {
        if (overrides.contains(property.name)) {
            refreshValue(property, property.get(before, Notation::Changed), property.get(after, Notation::Changed),
                         overrides);
        }
    }
}

} // namespace garrison
