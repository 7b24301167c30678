#include "core/replay/EventFields.h"

#include "core/layout/json/JsonText.h"
#include "core/replay/EventLines.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace garrison {

constexpr double kExpectedWithin = 0.01;

std::vector<std::string> valuesOf(const World& world, EventKind kind, Detail detail)
{
    std::set<std::string> values;
    if (detail == Detail::Target || detail == Detail::By || detail == Detail::Markup) {
        for (const EntityId entity : world.entities.ids()) {
            if (detail != Detail::Markup || world.entities[entity].kind == Kind::Markup)
                values.insert(world.nameOf(entity));
        }
    } else if (detail == Detail::Ability) {
        values.emplace(abilityOf(world, {}));
        for (const auto& set : world.definitions.abilitySets) {
            for (const Ability& ability : set.second.abilities)
                values.insert(ability.name);
        }
    } else if (detail == Detail::Move) {
        for (const auto& rules : world.definitions.aiRules) {
            for (const Move& move : rules.second.moves)
                values.insert(move.name);
        }
    } else if (detail == Detail::Reason && kind == EventKind::Missed) {
        for (const Reason reason : kReasonsForAMiss)
            values.insert(reasonOf(world, {.kind = kind, .reason = reason}));
    }
    return {values.begin(), values.end()};
}

JsonObject fieldsTelling(const World& world, const Event& event)
{
    Json fields = eventToJson(world, event);
    // A failed spawn's reason is a sentence, whose wording may change.
    if (event.kind == EventKind::SpawnFailed)
        fields.erase("reason");
    return pickFields(fields, {"target", "ability", "by", "percent", "wave", "markup", "reason", "move"});
}

bool hasFields(const World& world, const Event& event, const JsonObject& wanted)
{
    return wanted.isEmpty() || mismatchOf(wanted.toJson(), eventToJson(world, event)).empty();
}

std::string fieldsText(const JsonObject& fields)
{
    const Json object = fields.toJson();
    std::vector<std::string> texts;
    for (const auto& field : object.items())
        texts.push_back(fmt::format("{} {}", field.key(), jsonLine(field.value())));
    return fmt::format("{}", fmt::join(texts, ", "));
}

std::string mismatchOf(const Json& wanted, const Json& actual, const std::string& path)
{
    if (wanted.is_object() && actual.is_object()) {
        for (const auto& field : wanted.items()) {
            const std::string place = path.empty() ? field.key() : path + '.' + field.key();
            if (!actual.contains(field.key()))
                return fmt::format("there is no {}", place);
            if (std::string found = mismatchOf(field.value(), actual[field.key()], place); !found.empty())
                return found;
        }
        return {};
    }
    bool isSame = wanted == actual;
    if (wanted.is_number() && actual.is_number())
        isSame = std::abs(wanted.get<double>() - actual.get<double>()) <= kExpectedWithin;
    if (wanted.is_array() && actual.is_array()) {
        isSame = std::equal(wanted.begin(), wanted.end(), actual.begin(), actual.end(),
                            [](const Json& a, const Json& b) { return mismatchOf(a, b, {}).empty(); });
    }
    return isSame ? std::string() : fmt::format("{} is {}, not {}", path, jsonLine(actual), jsonLine(wanted));
}

JsonObject pickFields(const Json& from, std::initializer_list<const char*> keys)
{
    Json fields = Json::object();
    for (const char* key : keys) {
        if (from.contains(key))
            fields[key] = Json::parse(jsonLine(from[key]));
    }
    return JsonObject::from(fields);
}

} // namespace garrison
