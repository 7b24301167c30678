#include "core/layout/schema/Schemas.h"

#include "core/layout/PropertyBuilder.h"
#include "core/layout/json/LayoutJson.h"

namespace garrison {

namespace {

Json recordSchema(const PropertyTable& table, std::size_t firstProperty = 0);

Json numberSchema(const Property& property)
{
    return {{"type", property.type == ValueType::Integer ? "integer" : "number"},
            {"minimum", Codec<double>::write(property.minimum, Notation::Changed)},
            {"maximum", Codec<double>::write(property.maximum, Notation::Changed)}};
}

Json eitherOf(const Json& a, const Json& b)
{
    return {{"anyOf", Json::array({a, b})}};
}

Json itemSchema(const Property& property)
{
    const Json choices{{"enum", property.choices}};
    switch (property.type) {
    case ValueType::Bool:
        return {{"type", "boolean"}};
    case ValueType::Integer:
    case ValueType::Number:
        return property.choices.empty() ? numberSchema(property) : eitherOf(choices, numberSchema(property));
    case ValueType::Text:
        return {{"type", "string"}};
    case ValueType::Choice:
        return Json(choices);
    case ValueType::Vector:
        return {{"type", "array"}, {"items", numberSchema(property)}, {"minItems", 3}, {"maxItems", 3}};
    case ValueType::Record:
        return property.table().shorthand.empty() ? recordSchema(property.table())
                                                  : eitherOf({{"type", "string"}}, recordSchema(property.table()));
    case ValueType::Object:
        break;
    }
    return {{"type", "object"}};
}

Json propertySchema(const PropertyTable& table, const Property& property)
{
    Json schema = itemSchema(property);
    for (int depth = 1; depth <= property.listDepth; ++depth) {
        schema = Json{{"type", "array"}, {"items", schema}};
        if (depth == 1 && property.innerLength != 0) {
            schema["maxItems"] = property.innerLength;
            if (property.listDepth > 1)
                schema["minItems"] = property.innerLength;
        }
    }
    if (property.isOptional)
        schema = eitherOf(schema, {{"type", "null"}});
    schema["description"] =
        property.unit.empty() ? std::string(property.help) : fmt::format("{} ({})", property.help, property.unit);
    if (!property.isRequired && !property.isOptional)
        schema["default"] = table.defaultOf(property);
    return schema;
}

Json recordSchema(const PropertyTable& table, std::size_t firstProperty)
{
    Json schema{{"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
    for (const Property& property : table.properties) {
        // Those before the first are described elsewhere, and only allowed here.
        const bool isOwn = schema["properties"].size() >= firstProperty;
        schema["properties"][std::string(property.name)] = isOwn ? propertySchema(table, property) : Json(true);
        if (property.isRequired && isOwn)
            schema["required"].push_back(property.name);
    }
    return schema;
}

Json entitySchema()
{
    Json schema = recordSchema(Entity::commonTable());
    schema.erase("additionalProperties");
    schema["required"].push_back("kind");
    for (const KindInfo& kind : allKinds()) {
        schema["properties"]["kind"]["enum"].push_back(kind.name);
        Json condition{{"required", Json::array({"kind"})}};
        condition["properties"]["kind"]["const"] = kind.name;
        Json own = recordSchema(Entity::table(kind.kind), Entity::commonTable().properties.size());
        own["properties"]["kind"]["description"] = kind.help;
        schema["allOf"].push_back({{"if", condition}, {"then", own}});
    }
    return schema;
}

template <typename T>
Json sectionSchema(Named<T> Definitions::*)
{
    return {{"type", "object"}, {"additionalProperties", recordSchema(T::table())}};
}

Json variantSchema()
{
    Json schema = recordSchema({});
    Json& properties = schema["properties"];
    for (const char* key : {"settings", "enemy_types", "ability_sets", "ai_rules"})
        properties[key]["$ref"] = fmt::format("#/properties/{}", key);
    properties["entities"] = {{"type", "object"},
                              {"description", "By an entity's name, the fields that differ in this variant."},
                              {"additionalProperties", {{"type", "object"}}}};
    properties["note"]["type"] = "string";
    return schema;
}

Json fileSchema(std::string_view title, const Json& body)
{
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
    schema.update(body);
    schema["properties"]["$schema"]["type"] = "string";
    return schema;
}

} // namespace

Json definitionsSchema()
{
    Json schema = fileSchema("Garrison definitions", recordSchema({}));
    Definitions::forEachSection(
        [&](const char* key, auto member) { schema["properties"][key] = sectionSchema(member); });
    return schema;
}

Json layoutSchema()
{
    Json schema = definitionsSchema();
    schema["title"] = "Garrison layout";
    schema["required"] = Json::array({"format"});
    Json& properties = schema["properties"];
    properties["format"]["const"] = kLayoutFormat;
    properties["version"]["const"] = kLayoutVersion;
    properties["level"] = recordSchema(LevelSource::table());
    properties["settings"] = recordSchema(Settings::table());
    properties["include"] = {{"type", "array"}, {"items", {{"type", "string"}}}};
    properties["editor"]["type"] = "object";
    properties["variant"] = {{"type", "string"}, {"description", "In an export, the variant that it was made from."}};
    properties["variants"] = {{"type", "object"}, {"additionalProperties", variantSchema()}};
    properties["entities"] = {{"type", "array"}, {"items", entitySchema()}};
    return schema;
}

Json scenarioSchema()
{
    return fileSchema("Garrison scenario", recordSchema(Scenario::table()));
}

} // namespace garrison
