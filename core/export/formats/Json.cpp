#include "core/export/ExportSource.h"
#include "core/layout/json/JsonText.h"
#include "core/layout/json/LayoutJson.h"

#include <nlohmann/json.hpp>

namespace garrison {

Json exportedDocument(const ExportSource& source)
{
    Json json{{"format", kLayoutFormat}, {"version", kLayoutVersion}};
    if (!source.layout.variant.empty())
        json["variant"] = source.layout.variant;
    json["level"] = LevelSource::table().write(source.layout.level);
    json.update(source.sharedFields());
    json.update(definitionsToJson({.scenarios = source.layout.definitions.scenarios}));
    Json& entities = json["entities"] = Json::array();
    for (const Entity& entity : source.layout.entities)
        entities.push_back(entityToJson(entity, Notation::Resolved));
    return json;
}

std::vector<ExportFile> exportJson(const ExportSource& source)
{
    return {{"layout.json", formatJson(exportedDocument(source))}};
}

} // namespace garrison
