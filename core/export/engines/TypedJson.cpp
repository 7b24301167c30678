#include "core/export/engines/TypedJson.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

Json typedFields(const PropertyTable& table, const Json& fields, const Dialect& dialect);

Json typedValue(const Property& property, const Json& value, int depth, const Dialect& dialect)
{
    if (depth > 0) {
        Json list = Json::array();
        for (const Json& item : value) {
            Json typed = typedValue(property, item, depth - 1, dialect);
            list.push_back(depth > 1 ? Json{{dialect.key("items"), std::move(typed)}} : std::move(typed));
        }
        return list;
    }
    if (value.is_null())
        return property.type == ValueType::Text || property.type == ValueType::Choice ? Json("") : Json(-1);
    if (property.type == ValueType::Record)
        return typedFields(property.table(), value, dialect);
    if (property.type == ValueType::Object)
        return value.dump();
    return property.type == ValueType::Bool || property.type == ValueType::Integer ? value
                                                                                   : dialect.scalar(property, value);
}

Json typedFields(const PropertyTable& table, const Json& fields, const Dialect& dialect)
{
    Json object = Json::object();
    for (const Property& property : table.properties) {
        object[dialect.key(property.name)] = typedValue(property.narrowedIn ? property.narrowedIn(fields) : property,
                                                        fields[property.name], property.listDepth, dialect);
    }
    return object;
}

} // namespace

Json typedJson(const PropertyTable& table, const Record& record, const Dialect& dialect)
{
    return typedFields(table, table.write(record, Notation::Resolved), dialect);
}

Position positionIn(const Json& vector)
{
    return {vector[0].get<double>(), vector[1].get<double>(), vector[2].get<double>()};
}

double engineYaw(const Property& property, double degrees)
{
    return tidied(property.isOptional ? degrees - 360 * std::floor(degrees / 360) : degrees);
}

double tidied(double number)
{
    return std::round(number * 1e6) / 1e6 + 0.0;
}

} // namespace garrison
