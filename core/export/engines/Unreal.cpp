// Unreal is left-handed, with Z up and centimetres, and an actor faces its +X.

#include "core/base/Hash.h"
#include "core/export/engines/EngineNames.h"
#include "core/export/engines/TypedJson.h"
#include "core/export/engines/UnrealHeaders.h"
#include "core/layout/json/JsonText.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

using RowKeys = std::map<Names, Named<std::string>>;

Json unrealVector(Position v, VectorRole role)
{
    const Position turned = role == VectorRole::WorldPoint ? Position(v.x, v.z, v.y)
                                                           : Position(v.z, role == VectorRole::Size ? v.x : -v.x, v.y);
    const Position scaled = turned * kCentimetres;
    return {{"X", tidied(scaled.x)}, {"Y", tidied(scaled.y)}, {"Z", tidied(scaled.z)}};
}

/// A row's key is an FName, which ignores case, loses some characters, and is empty if it is "None".
RowKeys rowKeysOf(std::span<const Sheet> sheets)
{
    std::map<Names, std::vector<std::string>> names;
    for (const Sheet& sheet : sheets) {
        std::vector<std::string>& list = names[namedBy(sheet)];
        for (const SheetRow& row : sheet.rows)
            list.push_back(row.name);
    }
    RowKeys keys;
    for (const auto& [sort, list] : names)
        keys[sort] = engineNames(list, {.forbidden = "\"', ", .reserved = {"None"}, .ignoresCase = true});
    return keys;
}

Json unrealScalar(const Property& property, const Json& value, const RowKeys& keys)
{
    if (property.type == ValueType::Vector)
        return unrealVector(positionIn(value), property.vectorRole);
    if (property.type == ValueType::Choice)
        return pascalCase(value.get<std::string>());
    if (property.name == "yaw")
        return engineYaw(property, std::remainder(90 - value.get<double>(), 360));
    if (isLength(property))
        return tidied(value.get<double>() * kCentimetres);
    const std::string* key =
        isRowKey(property) ? findNamed(keys.at(property.names), value.get<std::string>()) : nullptr;
    return key ? Json(*key) : value;
}

Json unrealRow(const Sheet& sheet, const SheetRow& row, const RowKeys& keys)
{
    const auto scalar = [&](const Property& property, const Json& value) {
        return unrealScalar(property, value, keys);
    };
    Json fields = typedJson(*sheet.table, *row.record, {pascalCase, scalar});
    Json json{{"Name", keys.at(namedBy(sheet)).at(row.name)}, {"Label", row.name}};
    if (sheet.kind) {
        const auto& entity = static_cast<const Entity&>(*row.record);
        json["Location"] = fields["Position"];
        json["Rotation"] = {{"Pitch", 0}, {"Yaw", fields["Yaw"]}, {"Roll", 0}};
        json["Links"] = Json::array();
        for (const std::string& name : linksOf(entity)) {
            if (const std::string* key = findNamed(keys.at(Names::Entity), name))
                json["Links"].push_back(*key);
        }
        for (const char* replaced : {"Name", "Position", "Yaw"})
            fields.erase(replaced);
    }
    json.update(fields);
    return json;
}

} // namespace

std::vector<ExportFile> exportUnreal(const ExportSource& source)
{
    const std::vector<Sheet> sheets = source.sheets();
    const RowKeys keys = rowKeysOf(sheets);
    const std::string rowsHeader = unrealRowsHeader(sheets);
    const std::string actorsHeader = unrealActorsHeader(sheets);
    const std::string stamp = Hash().add(rowsHeader).add(actorsHeader).hex();
    // The stamp's own file goes with the tables, since a data-only export is the likeliest to meet old headers.
    std::vector<ExportFile> files{{"garrison_headers.txt", stamp + '\n'},
                                  {"GarrisonRows.h", rowsHeader + unrealStampStruct("GarrisonRows", stamp), true},
                                  {"GarrisonActors.h", actorsHeader + unrealStampStruct("GarrisonActors", stamp), true},
                                  {"garrison_import.py", engineSource("garrison_import.py"), true},
                                  {"garrison_write_back.py", engineSource("garrison_write_back.py"), true}};
    for (const Sheet& sheet : sheets) {
        Json rows = Json::array();
        for (const SheetRow& row : sheet.rows)
            rows.push_back(unrealRow(sheet, row, keys));
        files.push_back({unrealTableFile(sheet), formatJson(rows)});
    }
    return files;
}

} // namespace garrison
