// A town of 700 m, from its mesh file to a world: the first time, and after one crate has moved.

#include "core/files/Files.h"
#include "core/import/MeshFile.h"
#include "core/import/WorldLoader.h"
#include "core/layout/References.h"
#include "tests/support/BlockLevel.h"

#include <benchmark/benchmark.h>

#include <stdexcept>

namespace garrison::bench {

namespace {

/// 1,225 houses at an angle, in a folder with a cache of its own.
class Town {
public:
    explicit Town(bool hasLeaps)
    {
        m_layout.level.mesh = m_folder + "/town.obj";
        m_layout.entities.push_back(Entity::make(Kind::Player, "player"));
        if (Player& player = *m_layout.entities[0].as<Player>(); hasLeaps)
            std::tie(player.maxDrop, player.maxMantle, player.maxJump) = std::tuple(5, 1.5, 3);
        importServices().cache = DiskCache(m_folder + "/cache");
    }
    ~Town()
    {
        importServices() = {};
        std::error_code ignored;
        std::filesystem::remove_all(toPath(m_folder), ignored);
    }

    void save(float crateZ) const
    {
        const Vec2 facing = facingOf(30);
        Array<Box> blocks{{{0, -1, 0}, {700, 1, 700}, facing},
                          {turned(Vec3(10, 0, crateZ), facing), {2, 1, 2}, facing}};
        for (int i = 0; i < 35 * 35; ++i)
            blocks.push_back({turned(Vec3(glm::ivec3(i % 35 - 17, 0, i / 35 - 17) * 20), facing), {9, 4, 11}, facing});
        const Mesh mesh = test::meshOf(blocks);
        std::string text;
        for (const Vec3 vertex : mesh.vertices)
            text += fmt::format("v {} {} {}\n", vertex.x, vertex.y, vertex.z);
        for (const glm::ivec3 corners : mesh.triangles)
            text += fmt::format("f {} {} {}\n", corners.x + 1, corners.y + 1, corners.z + 1);
        if (const Result<> written = writeFile(m_layout.level.mesh, text); !written)
            throw std::runtime_error(written.error().message);
    }

    /// With a new loader, as the editor and each command have.
    void open(benchmark::State& state) const
    {
        const auto world = WorldLoader().world(m_layout).value();
        state.counters["polygons"] = world->meshes[0]->polygonCount();
        state.counters["leaps"] = world->foundLeaps.back().leaps->count();
    }

private:
    const std::string m_folder = fromPath(std::filesystem::temp_directory_path() / ("garrison-bench-" + randomId()));
    Layout m_layout;
};

void townFirstTime(benchmark::State& state)
{
    const Town town(state.range(0) != 0);
    town.save(10);
    while (state.KeepRunning())
        town.open(state);
}

void townAfterACrateHasMoved(benchmark::State& state)
{
    const Town town(state.range(0) != 0);
    town.save(10);
    town.open(state);
    town.save(30);
    while (state.KeepRunning())
        town.open(state);
}

/// Once, since a second time would find it all in the cache.
void withAndWithoutLeaps(benchmark::internal::Benchmark* each)
{
    each->ArgName("leaps")->Arg(0)->Arg(1)->Iterations(1);
    each->Unit(benchmark::kMillisecond)->UseRealTime()->MeasureProcessCPUTime();
}

BENCHMARK(townFirstTime)->Apply(withAndWithoutLeaps);
BENCHMARK(townAfterACrateHasMoved)->Apply(withAndWithoutLeaps);

} // namespace

} // namespace garrison::bench
