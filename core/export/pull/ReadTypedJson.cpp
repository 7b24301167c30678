// Undoes engines/Unity.cpp and engines/Unreal.cpp.

#include "core/export/engines/EngineNames.h"
#include "core/export/engines/TypedJson.h"
#include "core/export/engines/UnrealHeaders.h"
#include "core/export/pull/Nodes.h"
#include "core/layout/json/JsonText.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

bool standsForUnset(const Property& property, const Json& value)
{
    return property.isOptional && property.listDepth == 0
        && value == (property.type == ValueType::Text ? Json("") : Json(-1));
}

std::optional<Position> engineVector(const Property& property, const Json& value)
{
    Json parts = Json::array();
    for (const char* axis : {"x", "y", "z"}) {
        if (const Json* part = property.type == ValueType::Vector ? memberLike(value, axis) : nullptr)
            parts.push_back(*part);
    }
    return pointIn(parts);
}

std::string textLike(const Json& object, std::string_view word)
{
    const Json* member = memberLike(object, word);
    return member && member->is_string() ? member->get<std::string>() : "";
}

Result<> checkRows(const Json& rows, std::string_view what)
{
    if (!rows.is_array() || !std::ranges::all_of(rows, &Json::is_object))
        return fail("{} must be a list of objects", what);
    return {};
}

Json fromUnityScalar(const Property& property, const Json& value)
{
    if (standsForUnset(property, value))
        return {};
    if (const auto v = engineVector(property, value))
        return pointToJson({property.vectorRole == VectorRole::Size ? v->x : -v->x, v->y, v->z});
    return property.name == "yaw" && value.is_number() ? Json(std::remainder(-value.get<double>(), 360)) : value;
}

Result<Reading> readUnity(const std::string& file, std::string_view bytes)
{
    const Result<Json> json = parseJson(bytes);
    if (!json)
        return fail(json.error());
    if (textLike(*json, "format") != "garrison-unity")
        return fail("is not an export for Unity");
    Reading reading;
    for (const Sheet& sheet : blankSheets()) {
        const Json* section = memberLike(*json, sheet.plural);
        if (!section)
            continue;
        const Json rows = sheet.table == &Settings::table() ? Json::array({*section}) : *section;
        if (const Result<> checked = checkRows(rows, sheet.plural); !checked)
            return fail(checked.error());
        reading.definitionSheets.insert(&sheet);
        for (const Json& row : rows)
            reading.rows.push_back(readRow(sheet, file, textLike(row, "name"), row, fromUnityScalar));
    }
    return reading;
}

/// Unreal gives a name back in the letter case in which it first met it, and an empty one as "None".
std::string rowKeyOf(std::string name)
{
    for (char& c : name)
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return name == "none" ? "" : name;
}

Json fromUnrealScalar(const Property& property, const Json& given)
{
    Json value = given.is_string() && isRowKey(property) ? Json(rowKeyOf(given.get<std::string>())) : given;
    if (standsForUnset(property, value))
        return {};
    if (const auto v = engineVector(property, value)) {
        const Position turned = property.vectorRole == VectorRole::WorldPoint
            ? Position(v->x, v->z, v->y)
            : Position(property.vectorRole == VectorRole::Size ? v->y : -v->y, v->z, v->x);
        return pointToJson(turned / kCentimetres);
    }
    if (!value.is_number())
        return value;
    if (property.name == "yaw")
        return std::remainder(90 - value.get<double>(), 360);
    return isLength(property) ? Json(value.get<double>() / kCentimetres) : value;
}

Result<Reading> readUnreal(const std::string& file, std::string_view bytes)
{
    const auto sheet = std::ranges::find(blankSheets(), file, [](const Sheet& s) { return unrealTableFile(s); });
    if (sheet == blankSheets().end())
        return Reading();
    Result<Json> rows = parseJson(bytes);
    if (const Result<> checked = rows ? checkRows(*rows, "it") : fail(rows.error()); !checked)
        return fail(checked.error());
    Reading reading{.definitionSheets = {&*sheet}};
    for (Json& fields : *rows) {
        if (const Json* location = memberLike(fields, "location"))
            fields["position"] = Json(*location);
        const Json* rotation = memberLike(fields, "rotation");
        if (const Json* yaw = rotation ? memberLike(*rotation, "yaw") : nullptr)
            fields["yaw"] = Json(*yaw);
        const std::string name = textLike(fields, "name");
        const std::string label = textLike(fields, "label");
        PulledRow& row =
            reading.rows.emplace_back(readRow(*sheet, file, label.empty() ? name : label, fields, fromUnrealScalar));
        row.fields["name"] = name;
        row.key = rowKeyOf(name);
    }
    return reading;
}

} // namespace

const ExportReader kUnityReader{readUnity, {.precision = kFloatPrecision}};
const ExportReader kUnrealReader{readUnreal, {.precision = kFloatPrecision}};

} // namespace garrison
