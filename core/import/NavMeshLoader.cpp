#include "core/import/NavMeshLoader.h"

#include "core/bake/LeapShelf.h"
#include "core/base/Bytes.h"
#include "core/import/MeshFile.h"

#include <tbb/parallel_for.h>

namespace garrison {

template <typename Stream>
void transfer(Stream& stream, NavMeshData& data)
{
    auto& [agent, vertices, cornerCounts, corners, triangleCounts, triangles, joins, lookupOrder] = data;
    stream(agent, vertices, cornerCounts, corners, triangleCounts, triangles, joins, lookupOrder);
}

namespace {

/// Whether the cache had them. If not, they may be half filled.
template <typename... Values>
bool findCached(const Hash& key, Values&... values)
{
    const std::string bytes = importServices().cache.find(key).value_or("");
    Unpacker unpacker(bytes);
    unpacker(values...);
    return unpacker.isComplete();
}

template <typename... Values>
void storeCached(const Hash& key, const Values&... values)
{
    if (!importServices().cache.isOn())
        return;
    Packer packer;
    packer(values...);
    importServices().cache.store(key, std::move(packer.bytes));
}

/// Null if it is not there.
std::shared_ptr<const NavMesh> cachedNavMesh(const Hash& key)
{
    NavMeshData data;
    std::string whyEmpty;
    if (!findCached(key, data, whyEmpty))
        return nullptr;
    return whyEmpty.empty() ? NavMesh::create(std::move(data)).value_or(nullptr) : NavMesh::empty(data.agent, whyEmpty);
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
    const Hash key = collisionHashOf(level.mesh).add("navmesh").addValue(hashOf(settings, agent).value());
    if (auto cached = cachedNavMesh(key))
        return cached;

    // Tiles are laid out from the bounds, so a level with other bounds would have none to offer.
    const Hash shelfKey = hashOf(settings, agent).add("tiles").addValue(level.bounds);
    TileShelf shelf;
    if (!findCached(shelfKey, shelf.entries))
        shelf = {};
    const auto bake = bakeLevel(level, settings, agent, shelf, forAllInParallel, progress);
    if (!bake)
        return fail(bake.error());
    storeCached(shelfKey, bake->shelf.entries);
    storeCached(key, bake->mesh->data(), bake->mesh->whyEmpty());
    return bake->mesh;
}

Array<Leap> loadLeaps(const Level& level, const BakeSettings& settings, const std::shared_ptr<const NavMesh>& mesh,
                      Agility agility)
{
    const Hash key = Hash().add("leaps").addValue(leapBasisOf(level, settings, mesh->agent(), agility));
    LeapShelf earlier;
    if (!findCached(key, earlier))
        earlier = {};
    LeapShelf shelf = findLeapsAgain(level, settings, mesh, agility, earlier);
    if (shelf.brinksProbed > 0)
        storeCached(key, shelf);
    return std::move(shelf.leaps);
}

} // namespace garrison
