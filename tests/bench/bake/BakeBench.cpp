// A level of a million triangles: baking it beside stock Recast, and opening it for the first time and again.

#include "core/files/Files.h"
#include "core/import/MeshFile.h"
#include "core/import/NavMeshLoader.h"
#include "core/import/WorldLoader.h"
#include "core/layout/References.h"
#include "tests/bench/bake/PeakMemory.h"
#include "tests/bench/bake/StockBake.h"
#include "tests/support/BlockMesh.h"

#include <benchmark/benchmark.h>

#include <stdexcept>

namespace garrison::bench {

namespace {

/// 350 m of rolling ground with 2,500 huts on it, as an OBJ file in a folder that lasts as long as the program.
class Countryside {
public:
    Countryside()
    {
        constexpr int kSide = 701;
        const auto ground = [](double x, double z) {
            return 3 * sinDegrees(x * 4) * cosDegrees(z * 3) + 0.3 * sinDegrees(x * 31 + z * 17);
        };
        std::string text;
        for (int i = 0; i < kSide * kSide; ++i) {
            const Position at = Position(glm::ivec3(i % kSide, 0, i / kSide)) / 2.0;
            text += fmt::format("v {} {:.3f} {}\n", at.x, ground(at.x, at.z), at.z);
        }
        for (int i = 1; i <= kSide * (kSide - 1); ++i) {
            if (i % kSide != 0)
                text += fmt::format("f {0} {1} {2}\nf {0} {2} {3}\n", i, i + kSide, i + kSide + 1, i + 1);
        }
        for (int i = 0; i < 2500; ++i) {
            Position at(glm::ivec3(i % 50 * 7 + i % 3, 0, i / 50 * 7 + i % 2));
            at.y = std::round(ground(at.x, at.z));
            text += test::blockObj(at - Position(0, 2, 0), at + Position(2, 3, 3));
        }
        layout.level.mesh = folder + "/countryside.obj";
        if (const Result<> written = writeFile(layout.level.mesh, text); !written)
            throw std::runtime_error(written.error().message);
    }
    ~Countryside()
    {
        std::error_code ignored;
        std::filesystem::remove_all(toPath(folder), ignored);
    }

    const std::string folder = fromPath(std::filesystem::temp_directory_path() / ("garrison-bench-" + randomId()));
    Layout layout;
};

const Countryside& countryside()
{
    static const Countryside made;
    return made;
}

void stockRecastOnOneThread(benchmark::State& state)
{
    const Level level = loadLevel(countryside().layout.level).value();
    while (state.KeepRunning())
        state.counters["polygons"] = stockBake(level);
    state.counters["triangles"] = level.mesh.triangles.count();
}

void garrisonOnAllCores(benchmark::State& state)
{
    const Level level = loadLevel(countryside().layout.level).value();
    while (state.KeepRunning())
        state.counters["polygons"] = loadNavMesh(level, {}, {}).value()->polygonCount();
    countPeakMemory(state);
}

void openFirstTime(benchmark::State& state)
{
    const Countryside& level = countryside();
    while (state.KeepRunning()) {
        importServices().cache = DiskCache(level.folder + "/" + randomId());
        benchmark::DoNotOptimize(WorldLoader().world(level.layout).value());
    }
    countPeakMemory(state);
    importServices() = {};
}

void openAgain(benchmark::State& state)
{
    const Countryside& level = countryside();
    importServices().cache = DiskCache(level.folder + "/cache");
    WorldLoader().world(level.layout).value();
    while (state.KeepRunning())
        benchmark::DoNotOptimize(WorldLoader().world(level.layout).value());
    importServices() = {};
}

BENCHMARK(stockRecastOnOneThread)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);
BENCHMARK(garrisonOnAllCores)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);
BENCHMARK(openFirstTime)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);
BENCHMARK(openAgain)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(3);

} // namespace

} // namespace garrison::bench
