#include "core/runtime/file/RuntimeFile.h"

#include "core/ai/World.h"
#include "core/layout/json/JsonText.h"
#include "core/layout/json/LayoutJson.h"
#include "core/runtime/file/Columns.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

/// A navmesh's joins, a column for each member.
struct JoinColumns {
    Array<int> from;
    Array<int> edge; ///< Twice the edge, and one more if it is partial.
    Array<int> to;
};

// The order of the members in these two is the file format.

template <typename Stream, typename Parts>
void transferLevel(Stream& stream, Parts& parts)
{
    auto& [low, high] = parts.bounds;
    stream(parts.layoutJson, parts.origin.x, parts.origin.y, parts.origin.z, low.x, low.y, low.z, high.x, high.y,
           high.z, parts.vertices, parts.triangles);
}

template <typename Stream, typename Data>
void transferNavMesh(Stream& stream, Data& data, JoinColumns& joins)
{
    stream(data.agent.radius, data.agent.height, data.vertices, data.cornerCounts, data.corners, data.triangleCounts,
           data.triangles, joins.from, joins.edge, joins.to, data.lookupOrder);
}

void writeNavMesh(ColumnWriter& writer, const NavMeshData& data)
{
    JoinColumns joins;
    for (const NavMeshData::Join& join : data.joins) {
        joins.from.add(join.from);
        joins.edge.add(2 * join.edge + (join.isPartial ? 1 : 0));
        joins.to.add(join.to);
    }
    transferNavMesh(writer, data, joins);
}

Result<std::shared_ptr<const NavMesh>> readNavMesh(ColumnReader& reader)
{
    NavMeshData data;
    JoinColumns joins;
    transferNavMesh(reader, data, joins);
    if (!reader.isSound() || joins.edge.size() != joins.from.size() || joins.to.size() != joins.from.size())
        return fail("a navmesh's parts do not fit together");
    for (int i = 0; i < joins.from.count(); ++i)
        data.joins.add({joins.from[i], joins.edge[i] >> 1, joins.to[i], (joins.edge[i] & 1) != 0});
    return NavMesh::create(std::move(data));
}

void takeCollision(const Mesh& mesh, RuntimeParts& parts)
{
    Array<int> kept;
    kept.fill(mesh.vertices.count(), kNone);
    for (const int triangle : mesh.trianglesWhere(&MeshPart::collides)) {
        for (int i = 0; i < 3; ++i) {
            int& vertex = kept[mesh.triangles[triangle][i]];
            if (vertex == kNone)
                vertex = parts.vertices.add(mesh.corner(triangle, i));
            parts.triangles.add(vertex);
        }
    }
}

Result<std::shared_ptr<const Level>> levelIn(RuntimeParts& parts)
{
    constexpr double kFurthest = 1e9; // metres
    const auto isPlace = [&](Position p) { return glm::all(glm::lessThan(glm::abs(p), Position(kFurthest))); };
    const auto isVertex = [&](int index) { return index >= 0 && index < parts.vertices.count(); };
    if (!isPlace(parts.origin) || !isPlace(parts.bounds.min) || !isPlace(parts.bounds.max)
        || !std::ranges::all_of(parts.vertices, isPlace) || parts.triangles.size() % 3 != 0
        || !std::ranges::all_of(parts.triangles, isVertex))
        return fail("its triangles are not valid");

    auto level = std::make_shared<Level>();
    level->origin = parts.origin;
    level->bounds = parts.bounds;
    level->mesh.vertices = std::move(parts.vertices);
    for (int i = 0; i < parts.triangles.count(); i += 3)
        level->mesh.triangles.add({parts.triangles[i], parts.triangles[i + 1], parts.triangles[i + 2]});
    level->mesh.parts.add({.name = "level", .triangleCount = level->mesh.triangles.count()});
    level->rays = RayTree(level->mesh, level->mesh.trianglesWhere(&MeshPart::collides));
    return level;
}

} // namespace

std::string encodeRuntimeFile(const std::string& layoutJson, const World& world)
{
    RuntimeParts parts{layoutJson, world.level->origin, world.level->bounds};
    takeCollision(world.level->mesh, parts);
    ColumnWriter writer;
    transferLevel(writer, parts);
    const NavMeshes meshes = world.navMeshes();
    writer(static_cast<std::uint32_t>(meshes.size()));
    for (const auto& mesh : meshes)
        writeNavMesh(writer, mesh->data());
    return kRuntimeFile.wrap(writer.bytes);
}

Result<RuntimeLevel> assembleRuntimeLevel(RuntimeParts parts)
{
    auto layout = parseJson(parts.layoutJson).and_then([](const Json& json) { return layoutFromJson(json); });
    if (!layout)
        return failIn("its layout", layout.error());
    const auto level = levelIn(parts);
    if (!level)
        return failIn("is damaged", level.error());
    const NavMeshes meshes(parts.navMeshes.begin(), parts.navMeshes.end());
    return RuntimeLevel{World::create(std::move(*layout), *level, meshes), std::move(parts.layoutJson)};
}

Result<RuntimeLevel> decodeRuntimeBody(std::string_view body)
{
    ColumnReader reader(body);
    RuntimeParts parts;
    transferLevel(reader, parts);
    std::uint32_t navMeshes = 0;
    reader(navMeshes);
    while (reader.isSound() && parts.navMeshes.size() < navMeshes) {
        auto mesh = readNavMesh(reader);
        if (!mesh)
            return failIn("is damaged", mesh.error());
        parts.navMeshes.push_back(std::move(*mesh));
    }
    if (!reader.isSound() || !reader.isAtEnd())
        return fail("is damaged: its parts do not fit its length");
    return assembleRuntimeLevel(std::move(parts));
}

Result<RuntimeLevel> decodeRuntimeFile(std::string_view bytes)
{
    const Result<std::string_view> body = kRuntimeFile.open(bytes);
    if (const std::uint32_t version = kRuntimeFile.versionOf(bytes); body && version < kFirstFinishedRuntimeFile)
        return fail("is version {} of the runtime file, from an older Garrison. Export it again.", version);
    return body.and_then(decodeRuntimeBody);
}

} // namespace garrison
