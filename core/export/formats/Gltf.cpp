#include "core/export/ExportSource.h"
#include "core/layout/json/JsonText.h"

#include <nlohmann/json.hpp>

namespace garrison {

static Json gltfNode(const Entity& entity)
{
    const Position& at = entity.position;
    return {{"name", entity.name},
            {"translation", {at.x, at.y, at.z}},
            {"rotation", {0, sinDegrees(entity.yaw / 2), 0, cosDegrees(entity.yaw / 2)}},
            {"extras", entityToJson(entity, Notation::Resolved)}};
}

std::vector<ExportFile> exportGltf(const ExportSource& source)
{
    Json scene{{"name", source.name}, {"extras", source.sharedFields()}};
    Json nodes = Json::array();
    for (const Entity& entity : source.layout.entities) {
        scene["nodes"].push_back(nodes.size());
        nodes.push_back(gltfNode(entity));
    }
    Json json{{"asset", {{"version", "2.0"}, {"generator", "Garrison"}}}, {"scene", 0}};
    json["scenes"].push_back(std::move(scene));
    // glTF allows no empty lists.
    if (!nodes.empty())
        json["nodes"] = std::move(nodes);
    return {{"layout.gltf", formatJson(json)}};
}

} // namespace garrison
