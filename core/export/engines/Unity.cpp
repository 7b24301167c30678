// Unity is left-handed, with Y up and metres. Its mesh importers negate X, and so does this. Its JsonUtility reads
// no dictionary, subclass or top-level array, which decides the shape of the data.

#include "core/export/engines/EngineNames.h"
#include "core/export/engines/TypedJson.h"
#include "core/layout/json/JsonText.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

constexpr int kUnityVersion = 1;
constexpr std::string_view kUnityPreamble = "// Written by Garrison. Each export replaces it.\n"
                                            "using System;\nusing UnityEngine;\n\nnamespace Garrison\n{";

Json unityScalar(const Property& property, const Json& value)
{
    if (property.type != ValueType::Vector)
        return property.name == "yaw" ? Json(engineYaw(property, -value.get<double>())) : value;
    const Position v = positionIn(value);
    return {{"x", tidied(property.vectorRole == VectorRole::Size ? v.x : -v.x)}, {"y", v.y}, {"z", v.z}};
}

Json unityLayout(const ExportSource& source, std::span<const Sheet> sheets)
{
    const Dialect dialect{[](std::string_view name) { return std::string(name); }, unityScalar};
    Json root{{"format", "garrison-unity"}, {"version", kUnityVersion}, {"name", source.name}};
    for (const Sheet& sheet : sheets) {
        Json rows = Json::array();
        for (const SheetRow& row : sheet.rows) {
            rows.push_back({{"name", row.name}});
            rows.back().update(typedJson(*sheet.table, *row.record, dialect));
        }
        root[sheet.plural] = std::move(sheet.table == &Settings::table() ? rows.front() : rows);
    }
    return root;
}

std::string unityType(const Property& property)
{
    constexpr const char* kByValueType[] = {"bool", "int", "float", "string", "string", "Vector3", "", "string"};
    if (property.listDepth == 2) {
        return property.type == ValueType::Number ? "NumberList[]"
                                                  : (property.names == Names::Entity ? "NameList[]" : "TextList[]");
    }
    const std::string item =
        property.type == ValueType::Record ? typeNameOf(property) : kByValueType[static_cast<int>(property.type)];
    return property.listDepth == 0 ? item : item + "[]";
}

/// The statement that resolves the references in a field, if it can hold any.
std::string unityLinking(const Property& property)
{
    const bool isName = property.names == Names::Entity;
    if (isName && property.listDepth < 2) {
        return fmt::format(fmt::runtime(property.listDepth == 0 ? "{0}_object = find({0});"
                                                                : "{0}_objects = Array.ConvertAll({0}, find);"),
                           property.name);
    }
    if (isName || (property.type == ValueType::Record && property.listDepth == 1))
        return fmt::format("foreach (var item in {}) item.Link(find);", property.name);
    return {};
}

std::string unityClass(const std::string& head, const PropertyTable& table, const PropertyTable* inherited = nullptr)
{
    std::string members;
    std::string linking;
    for (const Property& property : table.properties) {
        if (inherited && inherited->find(property.name))
            continue;
        members += fmt::format("        [Tooltip({})]\n        public {} {}{};\n", Json(property.help).dump(),
                               unityType(property), property.name == "do" ? "@" : "", property.name);
        if (property.names == Names::Entity && property.listDepth < 2) {
            members += fmt::format("        public GarrisonEntity{} {}_object{};\n", property.listDepth ? "[]" : "",
                                   property.name, property.listDepth ? "s" : "");
        }
        if (const std::string statement = unityLinking(property); !statement.empty())
            linking += fmt::format("            {}\n", statement);
    }
    if (!linking.empty()) {
        members += fmt::format(
            "\n        public override void Link(Converter<string, GarrisonEntity> find)\n        {{\n{}        }}\n",
            linking);
    }
    return fmt::format("\n    [Serializable]\n    public class {}\n    {{\n{}    }}\n", head, members);
}

std::string unityRootClass(std::span<const Sheet> sheets)
{
    std::string text = "\n    /// <summary>All of layout.json.</summary>\n    [Serializable]\n"
                       "    public class LayoutData\n    {\n"
                       "        public string format;\n        public int version;\n        public string name;\n";
    std::string entities;
    for (const Sheet& sheet : sheets) {
        text += fmt::format("        public {}Data{} {};\n", pascalCase(sheet.singular),
                            sheet.table == &Settings::table() ? "" : "[]", sheet.plural);
        if (sheet.kind) {
            entities += fmt::format("            foreach (var data in {}) visit(\"{}\", typeof(Garrison{}), data);\n",
                                    sheet.plural, sheet.singular, pascalCase(sheet.singular));
        }
    }
    return fmt::format("{}\n        /// <summary>Gives each entity's kind, component and fields.</summary>\n"
                       "        public void ForEachEntity(Action<string, Type, EntityData> visit)\n"
                       "        {{\n{}        }}\n    }}\n",
                       text, entities);
}

std::string unityDataClasses(std::span<const Sheet> sheets)
{
    std::string text(kUnityPreamble);
    text += unityRootClass(sheets) + unityClass("EntityData : Record", Entity::commonTable());
    for (const Sheet& sheet : sheets) {
        text += unityClass(fmt::format("{}Data : {}", pascalCase(sheet.singular), sheet.kind ? "EntityData" : "Named"),
                           *sheet.table, sheet.kind ? &Entity::commonTable() : nullptr);
    }
    for (const Property* type : typesUsedBy(sheets)) {
        if (type->type == ValueType::Record)
            text += unityClass(typeNameOf(*type) + " : Record", type->table());
    }
    return text + "}\n";
}

constexpr std::string_view kUnityComponent = R"({preamble}
    /// <summary>{help}</summary>
    public class Garrison{kind} : GarrisonEntity
    {{
        public {kind}Data data = new {kind}Data();
{more}
        public override EntityData Data
        {{
            get {{ return data; }}
            set {{ data = ({kind}Data)value; }}
        }}
    }}
}}
)";

constexpr std::string_view kUnityEnemyPrefab = R"(
        [Tooltip("What it spawns: the prefab that its enemy type's engine field names.")]
        public GameObject enemyPrefab;
)";

/// Unity wants each component in a file of its name.
ExportFile unityComponent(const KindInfo& info)
{
    const std::string kind = pascalCase(info.name);
    return {fmt::format("Scripts/Garrison{}.cs", kind),
            fmt::format(fmt::runtime(kUnityComponent), fmt::arg("preamble", kUnityPreamble),
                        fmt::arg("help", info.help), fmt::arg("kind", kind),
                        fmt::arg("more", info.kind == Kind::Placer ? kUnityEnemyPrefab : "")),
            true};
}

} // namespace

std::vector<ExportFile> exportUnity(const ExportSource& source)
{
    const std::vector<Sheet> sheets = source.sheets();
    std::vector<ExportFile> files{{"layout.json", formatJson(unityLayout(source, sheets))},
                                  {"Editor/GarrisonImporter.cs", engineSource("GarrisonImporter.cs"), true},
                                  {"Editor/GarrisonWriteBack.cs", engineSource("GarrisonWriteBack.cs"), true},
                                  {"Scripts/GarrisonData.cs", unityDataClasses(sheets), true}};
    for (const char* name : {"GarrisonEntity.cs", "GarrisonLayout.cs", "GarrisonRecord.cs"})
        files.push_back({fmt::format("Scripts/{}", name), engineSource(name), true});
    for (const KindInfo& info : allKinds())
        files.push_back(unityComponent(info));
    return files;
}

} // namespace garrison
