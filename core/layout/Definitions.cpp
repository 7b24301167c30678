#include "core/layout/Definitions.h"

#include "core/base/EmbeddedFile.h"
#include "core/layout/Mistakes.h"

#include <nlohmann/json.hpp>

#include <cassert>

namespace garrison {

std::span<const EmbeddedFile> builtInDefinitionFiles();

namespace {

template <typename T>
Result<> readDefinition(T& definition, const Json& json)
{
    return T::table().read(definition, json);
}

Result<> readDefinition(Scenario& scenario, const Json& json)
{
    if (auto read = Scenario::table().read(scenario, json); !read)
        return read;
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        const Step& step = scenario.steps[i];
        if (const std::string_view field = step.missingField(); !field.empty())
            return fail("steps[{}]: a {} step needs \"{}\"", i, nameOf(step.kind), field);
    }
    return {};
}

template <typename T>
void readSection(Named<T>& section, std::string_view key, const Json& json, Mistakes& mistakes)
{
    if (!json.is_object())
        return mistakes.add({fmt::format("{} must be an object keyed by name", key), {}});
    for (const auto& [name, value] : json.items()) {
        if (const auto read = readDefinition(section[name], value); !read)
            mistakes.add(read.error(), fmt::format("{} \"{}\"", key, name));
    }
}

} // namespace

void Definitions::overlay(const Definitions& others)
{
    forEachSection([&](std::string_view, auto section) {
        for (const auto& [name, definition] : others.*section)
            (this->*section).insert_or_assign(name, definition);
    });
}

Result<Definitions> definitionsFromJson(const Json& object)
{
    Definitions definitions;
    Mistakes mistakes;
    Definitions::forEachSection([&](const char* key, auto section) {
        if (object.contains(key))
            readSection(definitions.*section, key, object[key], mistakes);
    });
    return mistakes.isEmpty() ? Result<Definitions>(std::move(definitions)) : mistakes.failure();
}

Json definitionsToJson(const Definitions& definitions, Notation notation)
{
    Json object = Json::object();
    Definitions::forEachSection([&](const char* key, auto section) {
        for (const auto& [name, definition] : definitions.*section)
            object[key][name] = definition.table().write(definition, notation);
    });
    return object;
}

Result<Scenario> scenarioFromJson(const Json& json)
{
    Scenario scenario;
    return readDefinition(scenario, json).map([&] { return std::move(scenario); });
}

const Definitions& builtInDefinitions()
{
    static const Definitions all = [] {
        Definitions found;
        for (const EmbeddedFile& file : builtInDefinitionFiles()) {
            const auto read = definitionsFromJson(Json::parse(std::string(file.text)));
            assert(read && "A built-in definition has a mistake.");
            found.overlay(read.value_or(Definitions()));
        }
        return found;
    }();
    return all;
}

} // namespace garrison
