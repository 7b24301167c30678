#include "core/runtime/api/OldRuntimeFile.h"

#include "core/bake/Bake.h"
#include "core/base/Bytes.h"

namespace garrison {

namespace {

struct OldNavMesh {
    BakedNavMesh baked;
};

template <typename Stream>
void transfer(Stream& stream, OldNavMesh& stored)
{
    BakedNavMesh& mesh = stored.baked;
    stream(mesh.agent.radius, mesh.agent.height, mesh.origin, mesh.tileSize, mesh.tiles);
}

/// Both versions have the same parts. Each list and text has its length in front, in 8 bytes.
Result<RuntimeLevel> decodeOldBody(std::string_view body)
{
    RuntimeParts parts;
    Array<glm::ivec3> triangles;
    std::vector<OldNavMesh> navMeshes;
    Unpacker unpacker(body);
    unpacker(parts.layoutJson, parts.origin, parts.bounds.min, parts.bounds.max, parts.vertices, triangles, navMeshes);
    if (!unpacker.isComplete())
        return fail("is damaged: its parts do not fit its length");
    for (const glm::ivec3 corners : triangles)
        parts.triangles.insert(parts.triangles.end(), {corners.x, corners.y, corners.z});
    for (const OldNavMesh& stored : navMeshes) {
        auto mesh = finishNavMesh(stored.baked);
        if (!mesh)
            return failIn("is damaged", mesh.error());
        parts.navMeshes.push_back(std::move(*mesh));
    }
    return assembleRuntimeLevel(std::move(parts));
}

} // namespace

Result<RuntimeLevel> decodeAnyRuntimeFile(std::string_view bytes)
{
    if (kRuntimeFile.versionOf(bytes) >= kFirstFinishedRuntimeFile)
        return decodeRuntimeFile(bytes);
    return kRuntimeFile.open(bytes).and_then(decodeOldBody);
}

} // namespace garrison
