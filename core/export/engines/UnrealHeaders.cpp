#include "core/export/engines/UnrealHeaders.h"

#include "core/export/engines/EngineNames.h"

namespace garrison {

namespace {

std::string unrealItemType(const Property& property)
{
    switch (property.type) {
    case ValueType::Bool:
        return "bool";
    case ValueType::Integer:
        return "int32";
    case ValueType::Number:
        return "float";
    case ValueType::Choice:
        return property.isOptional ? "FString" : "EGarrison" + typeNameOf(property);
    case ValueType::Vector:
        return "FVector";
    case ValueType::Record:
        return "FGarrison" + typeNameOf(property);
    case ValueType::Text:
    case ValueType::Object:
        break;
    }
    return isRowKey(property) ? "FName" : "FString";
}

std::string unrealMember(const Property& property)
{
    const std::string item = unrealItemType(property);
    // The three list structs are in GarrisonRows.h.
    const std::string listed = property.listDepth < 2 ? item
        : item == "float"                             ? "FGarrisonNumberList"
        : item == "FName"                             ? "FGarrisonNameList"
                                                      : "FGarrisonTextList";
    const bool isList = property.listDepth > 0;
    return fmt::format("\n    /** {} */\n"
                       "    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = \"Garrison\")\n"
                       "    {} {}{};\n",
                       property.help, isList ? fmt::format("TArray<{}>", listed) : item, pascalCase(property.name),
                       !isList && item == "FVector" ? " = FVector::ZeroVector" : " = {}");
}

/// An entity's row has the common fields from its base.
std::string unrealStruct(const std::string& head, const PropertyTable& table, const PropertyTable* inherited = nullptr)
{
    std::string text = fmt::format("\nUSTRUCT(BlueprintType)\nstruct {}\n{{\n    GENERATED_BODY()\n", head);
    for (const Property& property : table.properties) {
        if (!inherited || !inherited->find(property.name))
            text += unrealMember(property);
    }
    return text + "};\n";
}

std::string unrealEnum(const Property& property)
{
    std::string text = fmt::format("\nUENUM(BlueprintType)\nenum class {} : uint8\n{{\n", unrealItemType(property));
    for (const std::string_view choice : property.choices)
        text += fmt::format("    {},\n", pascalCase(choice));
    return text + "};\n";
}

std::string_view unrealShapeCode(const Sheet& sheet)
{
    if (sheet.kind == Kind::Volume)
        return "\n        SetTrigger(Data.Shape == EGarrisonShape::Sphere, Data.Size, Data.Radius);";
    if (sheet.kind == Kind::Door)
        return "\n        SetSolid(Data.Size, Data.Enabled && !Data.Open);";
    return sheet.kind == Kind::Destructible ? "\n        SetSolid(Data.Size, Data.Enabled && Data.Standing);" : "";
}

constexpr std::string_view kUnrealActor = R"(
/** {help} */
UCLASS(Blueprintable)
class AGarrison{kind} : public {base}
{{
    GENERATED_BODY()

public:
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Garrison", meta = (ShowOnlyInnerProperties))
    FGarrison{kind}Row Data;
{more}
    virtual bool LoadRow(const FString& Json) override
    {{
        const bool bRead = ReadRow(Json, Data);{shape}
        return bRead;
    }}

    virtual FString SaveRow() const override
    {{
        return WriteRow(Data);
    }}
}};
)";

constexpr std::string_view kUnrealEnemyClass = R"(
    /** What it spawns: the class that its enemy type's `engine` field names. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Garrison")
    TSubclassOf<AActor> EnemyClass;
)";

constexpr std::string_view kUnrealStamp = R"(
/** garrison_import.py compares this with garrison_headers.txt, to tell whether the tables fit this header. */
USTRUCT(BlueprintType)
struct F{}Stamp
{{
    GENERATED_BODY()

    UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "Garrison")
    FString Value = TEXT("{}");
}};
)";

} // namespace

bool isRowKey(const Property& property)
{
    return property.names != Names::Nothing && property.names != Names::Faction && property.names != Names::File
        && property.names != Names::Variant;
}

bool isLength(const Property& property)
{
    return property.unit == "m" || property.unit == "m/s" || property.unit == "m/s²";
}

std::string unrealTableFile(const Sheet& sheet)
{
    return pascalCase(sheet.plural) + ".json";
}

std::string unrealStampStruct(std::string_view header, std::string_view stamp)
{
    return fmt::format(fmt::runtime(kUnrealStamp), header, stamp);
}

std::string unrealRowsHeader(std::span<const Sheet> sheets)
{
    std::string text = engineSource("GarrisonRows.h.in");
    for (const Property* type : typesUsedBy(sheets))
        text +=
            type->type == ValueType::Choice ? unrealEnum(*type) : unrealStruct(unrealItemType(*type), type->table());

    PropertyTable common = Entity::commonTable();
    std::erase_if(common.properties,
                  [](const Property& p) { return p.name == "name" || p.name == "position" || p.name == "yaw"; });
    text += unrealStruct("FGarrisonEntityRow : public FGarrisonPlacedRow", common);
    for (const Sheet& sheet : sheets) {
        const std::string head = fmt::format("FGarrison{}Row : public {}", pascalCase(sheet.singular),
                                             sheet.kind ? "FGarrisonEntityRow" : "FGarrisonRow");
        text += unrealStruct(head, *sheet.table, sheet.kind ? &Entity::commonTable() : nullptr);
    }
    return text;
}

std::string unrealActorsHeader(std::span<const Sheet> sheets)
{
    std::string text = engineSource("GarrisonActors.h.in");
    for (const Sheet& sheet : sheets) {
        if (!sheet.kind)
            continue;
        const std::string_view shape = unrealShapeCode(sheet);
        text += fmt::format(fmt::runtime(kUnrealActor), fmt::arg("help", infoOf(*sheet.kind).help),
                            fmt::arg("kind", pascalCase(sheet.singular)), fmt::arg("shape", shape),
                            fmt::arg("base", shape.empty() ? "AGarrisonEntity" : "AGarrisonShapedEntity"),
                            fmt::arg("more", sheet.kind == Kind::Placer ? kUnrealEnemyClass : ""));
    }
    return text;
}

} // namespace garrison
