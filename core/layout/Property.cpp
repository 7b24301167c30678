#include "core/layout/Property.h"

#include "core/layout/Mistakes.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

/// A value as a message quotes it.
std::string excerpt(const Json& value)
{
    constexpr std::size_t kLongest = 60;
    std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
    if (text.size() <= kLongest)
        return text;
    return value.is_array() ? fmt::format("a list of {}", value.size()) : fmt::format("a long {}", value.type_name());
}

Result<Json> checkNumber(const Property& property, const std::string& place, const Json& value)
{
    if (!value.is_number())
        return fail("{} must be a number, not {}", place, excerpt(value));
    const auto number = value.get<double>();
    if (!(number >= property.minimum))
        return fail("{} must be at least {}, not {}", place, property.minimum, excerpt(value));
    if (number > property.maximum)
        return fail("{} must be at most {}, not {}", place, property.maximum, excerpt(value));
    if (property.type == ValueType::Integer && number != std::floor(number))
        return fail("{} must be a whole number, not {}", place, excerpt(value));
    return value;
}

Result<Json> checkChoice(const Property& property, const std::string& place, const Json& value)
{
    for (const std::string_view choice : property.choices) {
        if (value.is_string() && equalsIgnoringCase(choice, value.get_ref<const std::string&>()))
            return Json(choice);
    }
    return fail("{} must be one of {}, not {}", place, fmt::join(property.choices, ", "), excerpt(value));
}

Result<Json> checkVector(const Property& property, const std::string& place, const Json& value)
{
    if (!value.is_array() || value.size() != 3)
        return fail("{} must be three numbers, as in [1, 0, 2], not {}", place, excerpt(value));
    for (const Json& part : value) {
        if (auto checked = checkNumber(property, place, part); !checked)
            return checked;
    }
    return value;
}

Result<Json> checkRecord(const PropertyTable& table, const std::string& place, const Json& value)
{
    const bool isShorthand = value.is_string() && !table.shorthand.empty();
    auto checked = table.validate(isShorthand ? Json{{std::string(table.shorthand), value}} : value);
    if (!checked)
        return failEachIn(place, checked.error());
    return checked;
}

Result<Json> checkValue(const Property& property, const std::string& place, const Json& value, int depth)
{
    if (depth > 0) {
        if (!value.is_array())
            return fail("{} must be a list, not {}", place, excerpt(value));
        const bool mayBeEmpty = property.listDepth == 1 && value.empty();
        if (depth == 1 && property.innerLength != 0 && value.size() != property.innerLength && !mayBeEmpty)
            return fail("{} must be a list of {}, not {}", place, property.innerLength, excerpt(value));
        Json list = Json::array();
        Mistakes mistakes;
        for (std::size_t i = 0; i < value.size() && !mistakes.isFull(); ++i) {
            if (auto checked = checkValue(property, fmt::format("{}[{}]", place, i), value[i], depth - 1))
                list.push_back(std::move(*checked));
            else
                mistakes.add(checked.error());
        }
        return mistakes.isEmpty() ? Result<Json>(std::move(list)) : mistakes.failure();
    }
    switch (property.type) {
    case ValueType::Bool:
        return value.is_boolean() ? Result<Json>(value)
                                  : fail("{} must be true or false, not {}", place, excerpt(value));
    case ValueType::Integer:
    case ValueType::Number:
        // Some numbers have names, as units of length do.
        return value.is_string() && !property.choices.empty() ? checkChoice(property, place, value)
                                                              : checkNumber(property, place, value);
    case ValueType::Text:
        return value.is_string() ? Result<Json>(value) : fail("{} must be text, not {}", place, excerpt(value));
    case ValueType::Choice:
        return checkChoice(property, place, value);
    case ValueType::Vector:
        return checkVector(property, place, value);
    case ValueType::Record:
        return checkRecord(property.table(), place, value);
    case ValueType::Object:
        break;
    }
    return value.is_object() ? Result<Json>(value) : fail("{} must be an object, not {}", place, excerpt(value));
}

/// An object that grows copies all that it holds.
Json objectWithRoomFor(std::size_t count)
{
    Json::object_t object;
    object.reserve(count);
    return object;
}

using Visitor = std::function<void(const Property&, Json&)>;

void visitValue(const Property& property, Json& value, int depth, const Visitor& visit)
{
    if (value.is_null())
        return;
    if (depth > 0) {
        for (Json& item : value)
            visitValue(property, item, depth - 1, visit);
    } else if (property.type != ValueType::Record) {
        if (property.type == ValueType::Text || property.type == ValueType::Vector)
            visit(property, value);
    } else if (const PropertyTable& table = property.table(); value.is_string()) {
        visit(*table.find(table.shorthand), value);
    } else {
        for (const auto& [name, field] : value.items()) {
            if (const Property* inner = table.find(name))
                visitValue(inner->narrowedIn ? inner->narrowedIn(value) : *inner, field, inner->listDepth, visit);
        }
    }
}

bool holdsTextOrVectors(const Property& property)
{
    return property.type == ValueType::Text || property.type == ValueType::Vector || property.type == ValueType::Record;
}

} // namespace

Result<Json> Property::validate(const Json& value) const
{
    if (value.is_null() && isOptional)
        return value;
    // Scripts write null for a reference that is not set.
    if (value.is_null() && type == ValueType::Text && listDepth == 0 && !isRequired)
        return Json("");
    return checkValue(*this, std::string(name), value, listDepth);
}

Result<> Property::set(Record& record, const Json& value) const
{
    return validate(value).map([&](const Json& checked) { assign(record, checked); });
}

const Property* PropertyTable::find(std::string_view name) const
{
    const auto found = std::ranges::find(properties, name, &Property::name);
    return found == properties.end() ? nullptr : &*found;
}

Json PropertyTable::defaultOf(const Property& property) const
{
    return property.get(*defaults, Notation::Changed);
}

Result<Json> PropertyTable::validate(const Json& object) const
{
    if (!object.is_object())
        return fail("must be an object in braces, not {}", excerpt(object));
    Json result = objectWithRoomFor(object.size());
    Mistakes mistakes;
    for (const auto& [name, value] : object.items()) {
        const Property* property = find(name);
        if (auto checked = property ? property->validate(value) : value)
            result[name] = std::move(*checked);
        else
            mistakes.add(checked.error());
    }
    for (const Property& property : properties) {
        if (property.isRequired && !object.contains(property.name))
            mistakes.add({fmt::format("{} is missing", property.name), {}});
    }
    return mistakes.isEmpty() ? Result<Json>(std::move(result)) : mistakes.failure();
}

void PropertyTable::assign(Record& record, const Json& object) const
{
    if (object.is_string()) {
        find(shorthand)->assign(record, object);
        return;
    }
    Json unknown = record.unknown.toJson();
    for (const auto& [name, value] : object.items()) {
        if (const Property* property = find(name))
            property->assign(record, value);
        else
            unknown[name] = value;
    }
    record.unknown = JsonObject::from(unknown);
}

Result<> PropertyTable::read(Record& record, const Json& object) const
{
    return validate(object).map([&](const Json& checked) { assign(record, checked); });
}

Json PropertyTable::write(const Record& record, Notation notation) const
{
    Json object = Json::object();
    for (const Property& property : properties) {
        Json value = property.get(record, notation);
        if (notation == Notation::Resolved && value.is_null() && property.fallback)
            value = property.fallback(record);
        if (notation == Notation::Resolved || property.isRequired || value != defaultOf(property))
            object[std::string(property.name)] = std::move(value);
    }
    if (!record.unknown.isEmpty())
        object.update(record.unknown.toJson());
    if (notation == Notation::Changed && object.size() == 1 && object.begin().key() == shorthand && !shorthand.empty())
        return object.front();
    return object;
}

void rewriteValues(const PropertyTable& table, Record& record, const Visitor& visit)
{
    for (const Property& property : table.properties) {
        if (!holdsTextOrVectors(property))
            continue;
        const Json before = property.get(record, Notation::Changed);
        Json after = before;
        visitValue(property, after, property.listDepth, visit);
        if (after != before)
            property.assign(record, after);
    }
}

void forEachValue(const PropertyTable& table, const Record& record,
                  const std::function<void(const Property&, const Json&)>& visit)
{
    const Visitor visitor = visit;
    for (const Property& property : table.properties) {
        if (holdsTextOrVectors(property)) {
            Json value = property.get(record, Notation::Changed);
            visitValue(property, value, property.listDepth, visitor);
        }
    }
}

bool equalsIgnoringCase(std::string_view a, std::string_view b)
{
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

} // namespace garrison
