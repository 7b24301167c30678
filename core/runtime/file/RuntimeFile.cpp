#include "core/runtime/file/RuntimeFile.h"

#include "core/ai/World.h"
#include "core/base/Bytes.h"
#include "core/layout/json/JsonText.h"
#include "core/layout/json/LayoutJson.h"
#include "core/runtime/file/Envelope.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

// Version 2 has the parts of version 1. Its layout may have moves and orders, which a reader of version 1 would ignore.
constexpr Envelope kRuntimeFile{"GRSNLVL\n", 2, "runtime file"};

struct StoredNavMesh {
    BakedNavMesh baked;
};

/// The order of these members is the file format. Each list and text has its length in front, in 8 bytes.
struct RuntimeBody {
    std::string layoutJson;
    Position origin{0};
    Bounds bounds;
    Array<Vec3> vertices;
    Array<glm::ivec3> triangles;
    std::vector<StoredNavMesh> navMeshes;
};

template <typename Stream>
void transfer(Stream& stream, StoredNavMesh& stored)
{
    BakedNavMesh& mesh = stored.baked;
    stream(mesh.agent.radius, mesh.agent.height, mesh.origin, mesh.tileSize, mesh.tiles);
}

template <typename Stream>
void transfer(Stream& stream, RuntimeBody& body)
{
    stream(body.layoutJson, body.origin, body.bounds.min, body.bounds.max, body.vertices, body.triangles,
           body.navMeshes);
}

void takeCollision(const Mesh& mesh, RuntimeBody& body)
{
    Array<int> kept;
    kept.fill(mesh.vertices.count(), kNone);
    for (const int triangle : mesh.trianglesWhere(&MeshPart::collides)) {
        glm::ivec3 corners = mesh.triangles[triangle];
        for (int i = 0; i < 3; ++i) {
            if (kept[corners[i]] == kNone)
                kept[corners[i]] = body.vertices.add(mesh.vertices[corners[i]]);
            corners[i] = kept[corners[i]];
        }
        body.triangles.add(corners);
    }
}

Result<std::shared_ptr<const Level>> levelIn(RuntimeBody& body)
{
    constexpr double kFurthest = 1e9; // metres
    const auto isPlace = [&](Position p) { return glm::all(glm::lessThan(glm::abs(p), Position(kFurthest))); };
    const auto isTriangle = [&](glm::ivec3 t) {
        return std::min({t.x, t.y, t.z}) >= 0 && std::max({t.x, t.y, t.z}) < body.vertices.count();
    };
    if (!isPlace(body.origin) || !isPlace(body.bounds.min) || !isPlace(body.bounds.max)
        || !std::ranges::all_of(body.vertices, isPlace) || !std::ranges::all_of(body.triangles, isTriangle))
        return fail("its triangles are not valid");

    auto level = std::make_shared<Level>();
    level->origin = body.origin;
    level->bounds = body.bounds;
    level->mesh.parts.add({.name = "level", .triangleCount = body.triangles.count()});
    level->mesh.vertices = std::move(body.vertices);
    level->mesh.triangles = std::move(body.triangles);
    level->rays = RayTree(level->mesh, level->mesh.trianglesWhere(&MeshPart::collides));
    return level;
}

} // namespace

std::string encodeRuntimeFile(const std::string& layoutJson, const World& world)
{
    RuntimeBody body{layoutJson, world.level->origin, world.level->bounds};
    takeCollision(world.level->mesh, body);
    for (const auto& mesh : world.navMeshes())
        body.navMeshes.push_back({mesh->baked()});
    Packer packer;
    packer(body);
    return kRuntimeFile.wrap(packer.bytes);
}

Result<RuntimeLevel> decodeRuntimeBody(std::string_view bytes)
{
    RuntimeBody body;
    Unpacker unpacker(bytes);
    unpacker(body);
    if (!unpacker.isComplete())
        return fail("is damaged: its parts do not fit its length");

    auto layout = parseJson(body.layoutJson).and_then([](const Json& json) { return layoutFromJson(json); });
    if (!layout)
        return failIn("its layout", layout.error());
    const auto level = levelIn(body);
    if (!level)
        return failIn("is damaged", level.error());
    NavMeshes navMeshes;
    for (StoredNavMesh& stored : body.navMeshes) {
        auto mesh = NavMesh::create(std::move(stored.baked));
        if (!mesh)
            return failIn("is damaged", mesh.error());
        navMeshes.push_back(std::move(*mesh));
    }
    return RuntimeLevel{World::create(std::move(*layout), *level, navMeshes), std::move(body.layoutJson)};
}

Result<RuntimeLevel> decodeRuntimeFile(std::string_view bytes)
{
    return kRuntimeFile.open(bytes).and_then(decodeRuntimeBody);
}

} // namespace garrison
