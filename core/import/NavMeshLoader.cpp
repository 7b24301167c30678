#include "core/import/NavMeshLoader.h"

#include "core/base/Bytes.h"
#include "core/import/MeshFile.h"

#include <tbb/parallel_for.h>

namespace garrison {

template <typename Stream>
void transfer(Stream& stream, BakedNavMesh& baked)
{
    stream(baked.agent, baked.origin, baked.tileSize, baked.tiles, baked.whyEmpty);
}

namespace {

Hash navMeshKey(const Level& level, const BakeSettings& settings, AgentSize agent)
{
    // Taken apart so that a new setting does not compile until it is in the key.
    const auto& [cellSize, cellHeight, tileCells, maxClimb, maxSlope, twoSided, bounds] = settings;
    Packer fields;
    fields(cellSize, cellHeight, tileCells, maxClimb, maxSlope, twoSided, bounds.value_or(Bounds()), agent);
    return collisionHashOf(level.mesh).add("navmesh").add(fields.bytes);
}

/// Null if it is not there.
std::shared_ptr<const NavMesh> cachedNavMesh(const Hash& key)
{
    const std::string bytes = importServices().cache.find(key).value_or("");
    Unpacker unpacker(bytes);
    BakedNavMesh baked;
    unpacker(baked);
    return unpacker.isComplete() ? finishNavMesh(baked).value_or(nullptr) : nullptr;
}

} // namespace

void forAllInParallel(int count, const std::function<void(int)>& work)
{
    // One at a time, since a tile of a town takes a hundred times as long as one of a field.
    tbb::parallel_for(0, count, work, tbb::simple_partitioner());
}

Result<std::shared_ptr<const NavMesh>> loadNavMesh(const Level& level, const BakeSettings& settings, AgentSize agent,
                                                   const Progress& progress)
{
    const Hash key = navMeshKey(level, settings, settings.round(agent));
    if (auto cached = cachedNavMesh(key))
        return cached;
    auto baked = bakeNavMesh(level, settings, agent, forAllInParallel, progress);
    if (!baked)
        return fail(baked.error());
    Packer packer;
    packer(*baked);
    importServices().cache.store(key, std::move(packer.bytes));
    return finishNavMesh(*baked);
}

} // namespace garrison
