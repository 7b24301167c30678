#include "core/export/pull/Nodes.h"
#include "core/layout/json/JsonText.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace garrison {

namespace {

const Json& gltfMember(const Json& object, const char* key)
{
    static const Json none;
    return object.contains(key) ? object[key] : none;
}

Result<glm::dmat4> gltfTransform(const Json& node)
{
    const auto part = [&](const char* key, const Json& otherwise) {
        return numbersIn(node.contains(key) ? node[key] : otherwise, otherwise.size());
    };
    const auto matrix = part("matrix", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    const auto shift = part("translation", {0, 0, 0});
    const auto turn = part("rotation", {0, 0, 0, 1});
    const auto scale = part("scale", {1, 1, 1});
    if (!matrix || !shift || !turn || !scale)
        return fail("its translation, rotation, scale or matrix is not the right count of numbers");
    const glm::dquat rotation((*turn)[3], (*turn)[0], (*turn)[1], (*turn)[2]);
    return glm::make_mat4(matrix->data()) * glm::translate(glm::dmat4(1), glm::make_vec3(shift->data()))
        * glm::mat4_cast(glm::normalize(rotation)) * glm::scale(glm::dmat4(1), glm::make_vec3(scale->data()));
}

/// A node has no shape but its scale.
void scaleShape(PulledRow& row, Position scale)
{
    if (const auto size = pointIn(gltfMember(row.fields, "size")))
        row.geometry["size"] = pointToJson(*size * scale);
    if (const Json& radius = gltfMember(row.fields, "radius"); radius.is_number() && row.text("shape") == "sphere")
        row.geometry["radius"] = radius.get<double>() * std::max({scale.x, scale.y, scale.z});
}

Result<Reading> readGltf(const std::string& file, std::string_view bytes)
{
    const Result<Json> json = parseJson(bytes);
    if (!json)
        return fail(json.error());
    NodeReading reading(file, {});
    const Json& nodes = gltfMember(*json, "nodes");
    // Parents first, and with a list in place of recursion, since a file may chain any number of them.
    std::vector<std::pair<const Json*, glm::dmat4>> queue;
    for (const Json& scene : gltfMember(*json, "scenes")) {
        reading.addShared(gltfMember(scene, "extras"));
        for (const Json& index : gltfMember(scene, "nodes"))
            queue.emplace_back(&index, 1);
    }
    std::vector<bool> isRead(nodes.size());
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const auto [index, parent] = queue[i];
        if (!nodes.is_array() || !index->is_number_unsigned() || index->get<std::size_t>() >= nodes.size())
            return fail("there is no node {}", index->dump());
        if (isRead[index->get<std::size_t>()])
            continue;
        isRead[index->get<std::size_t>()] = true;
        const Json& node = nodes[index->get<std::size_t>()];
        const std::string name = gltfMember(node, "name").is_string() ? node["name"].get<std::string>() : "";
        const auto own = gltfTransform(node);
        if (!own)
            return failIn(fmt::format("the node \"{}\"", name), own.error());
        const glm::dmat4 transform = parent * *own;
        const auto row = reading.addNode(name, gltfMember(node, "extras"), transform);
        if (!row)
            return fail(row.error());
        if (*row)
            scaleShape(**row, scaleOf(transform));
        for (const Json& child : gltfMember(node, "children"))
            queue.emplace_back(&child, transform);
    }
    // A tool may leave a new node out of the scene, or unlink one and keep it. Only the scene counts.
    return reading.finish("In Blender, export it again with Include > Custom Properties ticked.");
}

} // namespace

const ExportReader kGltfReader{readGltf, {.precision = kFloatPrecision, .altersNames = true}};

} // namespace garrison
