// Loading the sample's runtime file, beside making the same world from its mesh with no cache.

#include "core/export/ExportSource.h"
#include "core/import/WorldLoader.h"
#include "core/runtime/file/RuntimeFile.h"
#include "core/store/Store.h"

#include <benchmark/benchmark.h>

namespace garrison::bench {

namespace {

constexpr const char* kSampleFolder = GARRISON_SOURCE_DIR "/resources/sample";

Layout castle()
{
    return loadLayout(fmt::format("{}/castle.json", kSampleFolder)).value();
}

void coldBakeOfTheSample(benchmark::State& timer)
{
    const Layout layout = castle();
    while (timer.KeepRunning())
        benchmark::DoNotOptimize(WorldLoader().world(layout).value());
}

void loadOfItsRuntimeFile(benchmark::State& timer)
{
    const Layout layout = castle();
    const auto world = WorldLoader().world(layout).value();
    const std::string bytes = exportRuntime({layout, "castle", kSampleFolder, world.get()}).front().bytes;
    while (timer.KeepRunning())
        benchmark::DoNotOptimize(decodeRuntimeFile(bytes).value());
    timer.counters["bytes"] = static_cast<double>(bytes.size());
}

BENCHMARK(coldBakeOfTheSample)->Unit(benchmark::kMillisecond)->UseRealTime()->MeasureProcessCPUTime();
BENCHMARK(loadOfItsRuntimeFile)->Unit(benchmark::kMillisecond)->UseRealTime()->MeasureProcessCPUTime();

} // namespace

} // namespace garrison::bench
