#include "core/import/NavMeshLoader.h"

#include "core/bake/LeapShelf.h"
#include "core/base/Bytes.h"
#include "core/import/MeshFile.h"

#include <tbb/parallel_for.h>

namespace garrison {

namespace {

/// A navmesh as the cache holds it.
struct CachedNavMesh {
    NavMeshData data;
    std::string whyEmpty;
};

template <typename Stream>
void transfer(Stream& stream, CachedNavMesh& mesh)
{
    auto& [agent, vertices, cornerCounts, corners, triangleCounts, triangles, joins, lookupOrder] = mesh.data;
    stream(agent, vertices, cornerCounts, corners, triangleCounts, triangles, joins, lookupOrder, mesh.whyEmpty);
}

// Less is made again in the time that it takes to write a file.
constexpr int kLeastTilesToShelve = 10;
constexpr int kLeastPolygonsToShelve = 50;

template <typename T>
std::optional<T> findCached(const Hash& key)
{
    const std::string bytes = importServices().cache.find(key).value_or("");
    Unpacker unpacker(bytes);
    T value;
    unpacker(value);
    return unpacker.isComplete() ? std::optional(std::move(value)) : std::nullopt;
}

template <typename T>
void storeCached(const Hash& key, const T& value)
{
    if (!importServices().cache.isOn())
        return;
    Packer packer;
    packer(value);
    importServices().cache.store(key, std::move(packer.bytes));
}

/// Null if it is not there.
std::shared_ptr<const NavMesh> cachedNavMesh(const Hash& key)
{
    auto cached = findCached<CachedNavMesh>(key);
    if (!cached)
        return nullptr;
    if (!cached->whyEmpty.empty())
        return NavMesh::empty(cached->data.agent, cached->whyEmpty);
    return NavMesh::create(std::move(cached->data)).value_or(nullptr);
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
    const TileShelf shelf = findCached<TileShelf>(shelfKey).value_or(TileShelf());
    const auto bake = bakeLevel(level, settings, agent, shelf, forAllInParallel, progress);
    if (!bake)
        return fail(bake.error());
    if (bake->shelf.entries.count() >= kLeastTilesToShelve)
        storeCached(shelfKey, bake->shelf);
    storeCached(key, CachedNavMesh{bake->mesh->data(), bake->mesh->whyEmpty()});
    return bake->mesh;
}

Array<Leap> loadLeaps(const Level& level, const BakeSettings& settings, const std::shared_ptr<const NavMesh>& mesh,
                      Agility agility)
{
    const Hash key = Hash().add("leaps").addValue(leapBasisOf(level, settings, mesh->agent(), agility));
    const LeapShelf earlier = findCached<LeapShelf>(key).value_or(LeapShelf());
    LeapShelf shelf = findLeapsAgain(level, settings, mesh, agility, earlier);
    if (shelf.brinksProbed > 0 && mesh->polygonCount() >= kLeastPolygonsToShelve)
        storeCached(key, shelf);
    return std::move(shelf.leaps);
}

} // namespace garrison
