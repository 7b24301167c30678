#include "core/files/DefinitionFiles.h"

#include "core/files/Files.h"
#include "core/files/LayoutPaths.h"
#include "core/layout/Mistakes.h"
#include "core/layout/References.h"
#include "core/layout/json/JsonText.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace garrison {

namespace {

Result<Json> readJsonFile(std::string_view path)
{
    const auto text = readFile(path);
    if (!text)
        return fail(text.error());
    auto json = parseJson(*text);
    if (!json)
        return failIn(path, json.error());
    return json;
}

/// A file with keys, but none of these, was meant for something else or has a misspelt one.
bool lacksAllOf(const Json& json, const std::vector<std::string_view>& keys)
{
    const bool hasKeys = json.size() > json.count("$schema");
    return !json.is_object()
        || (hasKeys && std::ranges::none_of(keys, [&](std::string_view key) { return json.contains(key); }));
}

std::vector<std::string_view> sectionKeys()
{
    std::vector<std::string_view> keys;
    Definitions::forEachSection([&](std::string_view key, auto) { keys.push_back(key); });
    return keys;
}

} // namespace

Result<Definitions> readDefinitionsFile(std::string_view path)
{
    const auto json = readJsonFile(path);
    if (!json)
        return fail(json.error());
    if (lacksAllOf(*json, sectionKeys()))
        return fail("{}: must be an object with one of {}", path, fmt::join(sectionKeys(), ", "));
    auto definitions = definitionsFromJson(*json);
    if (!definitions)
        return failEachIn(path, definitions.error());
    const std::string folder = folderOf(path);
    forEachRecord(*definitions,
                  [&](const PropertyTable& table, Record& record) { resolvePaths(table, record, folder); });
    return definitions;
}

Result<> writeDefinitionsFile(std::string_view path, Definitions definitions)
{
    const std::string folder = folderOf(path);
    forEachRecord(definitions, [&](const PropertyTable& table, Record& record) { relatePaths(table, record, folder); });
    Json json = readJsonFile(path).value_or(Json());
    if (!json.is_object())
        json = Json::object();
    for (const std::string_view key : sectionKeys())
        json.erase(std::string(key));
    json.update(definitionsToJson(definitions));
    return writeFile(path, formatJson(json));
}

void readIncludes(Layout& layout)
{
    for (IncludedFile& file : layout.includes) {
        auto read = readDefinitionsFile(file.path);
        file.error = read ? "" : read.error().message;
        if (read)
            file.definitions = std::move(*read);
    }
}

Result<Scenario> readScenarioFile(std::string_view path)
{
    const auto json = readJsonFile(path);
    if (!json)
        return fail(json.error());
    if (lacksAllOf(*json, {"seed", "frames", "steps", "expect", "note", "variant"}))
        return fail("{}: is not a scenario, which is an object with seed, frames and steps", path);
    auto scenario = scenarioFromJson(*json);
    if (!scenario)
        return failEachIn(path, scenario.error());
    return scenario;
}

Result<> writeScenarioFile(std::string_view path, const Scenario& scenario)
{
    return writeFile(path, formatJson(Scenario::table().write(scenario)));
}

Result<Scenario> pickScenario(const Layout& layout, std::string_view nameOrFile)
{
    const Named<Scenario> scenarios = layout.allDefinitions().scenarios;
    if (const Scenario* stored = findNamed(scenarios, nameOrFile))
        return *stored;
    if (fileExists(nameOrFile))
        return readScenarioFile(nameOrFile);
    std::vector<std::string_view> names;
    for (const auto& entry : scenarios)
        names.push_back(entry.first);
    return fail("{}: there is no such file, and no scenario of that name in the layout, which has {}", nameOrFile,
                names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
}

} // namespace garrison
