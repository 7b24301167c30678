#include "core/export/engines/GodotText.h"

#include "core/export/engines/TypedJson.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace garrison {

namespace {

GodotFields godotFieldsIn(const PropertyTable& table, const Json& fields);

std::string godotValue(const Property& property, const Json& value, int depth)
{
    if (value.is_null())
        return "null";
    if (depth > 0) {
        std::vector<std::string> items;
        for (const Json& item : value)
            items.push_back(godotValue(property, item, depth - 1));
        return fmt::format("[{}]", fmt::join(items, ", "));
    }
    if (property.type == ValueType::Record)
        return godotDictionary(godotFieldsIn(property.table(), value));
    if (property.type == ValueType::Vector) {
        const Position turn = property.vectorRole == VectorRole::LocalPoint ? Position(-1, 1, -1) : Position(1);
        return fmt::format("Vector3({})", godotNumbers(positionIn(value) * turn));
    }
    // Otherwise Godot's syntax is JSON's. A whole number needs its ".0", or a script would divide it as an integer.
    return (property.type == ValueType::Number ? Json(value.get<double>()) : value).dump();
}

GodotFields godotFieldsIn(const PropertyTable& table, const Json& fields)
{
    GodotFields result;
    for (const Property& property : table.properties)
        result.emplace_back(property.name, godotValue(property, fields[property.name], property.listDepth));
    return result;
}

} // namespace

std::string godotString(std::string_view text)
{
    return Json(text).dump();
}

std::string godotNumbers(Position v)
{
    return fmt::format("{}, {}, {}", tidied(v.x), tidied(v.y), tidied(v.z));
}

std::string godotDictionary(const GodotFields& fields)
{
    std::vector<std::string> entries;
    for (const auto& [key, value] : fields)
        entries.push_back(fmt::format("{}: {}", godotString(key), value));
    return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

GodotFields godotFields(const PropertyTable& table, const Record& record)
{
    return godotFieldsIn(table, table.write(record, Notation::Resolved));
}

} // namespace garrison
