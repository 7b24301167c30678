#include "core/analysis/problems/Records.h"

#include <nlohmann/json.hpp>

namespace garrison {

namespace {

/// Empty if there is none.
std::string_view fieldMeantBy(const PropertyTable& table, std::string_view typed)
{
    for (const Property& property : table.properties) {
        if (isMisspellingOf(typed, property.name))
            return property.name;
    }
    return {};
}

/// Gives the value to the field that was meant if it fits there, and otherwise moves it to where free data belongs.
QuickFix unknownFieldFix(const Entity& entity, const std::string& key, const Json& value)
{
    const Property* meant = entity.table().find(fieldMeantBy(entity.table(), key));
    if (meant && (meant->name == "name" || meant->name == "id" || !meant->validate(value)))
        meant = nullptr;
    const std::string title = meant ? fmt::format("Change it to {}", meant->name) : "Move it to the custom data";
    return fixEntity(title, entity, [key, value, meant](Entity& changed) {
        Json custom = changed.custom.toJson();
        Json unknown = changed.unknown.toJson();
        if (!unknown.contains(key) || (meant ? !meant->set(changed, value) : !custom.emplace(key, Json(value)).second))
            return;
        unknown.erase(key);
        changed.unknown = JsonObject::from(unknown);
        if (!meant)
            changed.custom = JsonObject::from(custom);
    });
}

/// `object` is a record as written, or just its unknown fields.
void reportUnknownIn(Survey& survey, const SurveyedRecord& owner, const PropertyTable& table, const Json& object,
                     const std::string& path)
{
    for (const auto& [key, value] : object.items()) {
        if (const Property* known = table.find(key)) {
            if (known->type == ValueType::Record && value.is_object())
                reportUnknownIn(survey, owner, known->table(), value, fmt::format("{}{}.", path, key));
            for (std::size_t i = 0; known->type == ValueType::Record && value.is_array() && i < value.size(); ++i) {
                if (value[i].is_object())
                    reportUnknownIn(survey, owner, known->table(), value[i], fmt::format("{}{}[{}].", path, key, i));
            }
        } else if (key != "$schema") {
            const std::string_view meant = fieldMeantBy(table, key);
            Problem& problem =
                survey.report(Severity::Warning, "unknown-field", owner.entity,
                              fmt::format("{}{}{} is not a known field, and has no effect{}", owner.lead, path, key,
                                          meant.empty() ? "" : fmt::format(". Is it {}?", meant)));
            if (owner.entity && path.empty())
                problem.fix = unknownFieldFix(*owner.entity, key, value);
        }
    }
}

} // namespace

void checkUnknownFields(Survey& survey)
{
    static const PropertyTable kNoFields;
    reportUnknownIn(survey, {kNoFields, survey.layout, nullptr, ""}, kNoFields, survey.layout.unknown.toJson(), "");
    forEachAuthoredRecord(survey.layout, [&](const SurveyedRecord& each) {
        Json fields = each.record.unknown.toJson();
        for (const Property& property : each.table.properties) {
            if (property.type == ValueType::Record)
                fields[std::string(property.name)] = property.get(each.record, Notation::Changed);
        }
        reportUnknownIn(survey, each, each.table, fields, "");
    });
}

} // namespace garrison
