#include "tests/allocations/Allocations.h"
#include "tests/bench/ai/Scenes.h"

#include <benchmark/benchmark.h>

namespace garrison::bench {

static void memoryPerEnemy(benchmark::State& timer)
{
    Run run(horde(1000));
    for ([[maybe_unused]] auto once : timer)
        run.step(600);
    const State& state = run.simulation.state();
    timer.counters["state_bytes_per_enemy"] = static_cast<double>(state.byteSize()) / state.enemies.count();
}
BENCHMARK(memoryPerEnemy)->Iterations(1)->Unit(benchmark::kMillisecond);

/// The second minute of a fight with moves, turns and projectiles.
static void memoryOfTacticians(benchmark::State& timer)
{
    constexpr int kMinute = 60 * kFramesPerSecond;
    Run run(tacticians(1000));
    for ([[maybe_unused]] auto once : timer) {
        run.step(kMinute);
        const std::int64_t before = test::allocationsSoFar();
        run.step(kMinute);
        const std::int64_t allocated = test::allocationsSoFar() - before;
        timer.counters["allocations"] = static_cast<double>(allocated);
    }
}
BENCHMARK(memoryOfTacticians)->Iterations(1)->Unit(benchmark::kMillisecond);

/// Two armies fight, fall and are called back, for an hour of game time.
static void memoryOverAnHour(benchmark::State& timer)
{
    constexpr int kMinute = 60 * kFramesPerSecond;
    Scene scene = armies(100);
    scene.stage.type("grunt", "'health':100");
    std::string targets = "'again'";
    for (int i = 0; i < 100; ++i)
        targets += fmt::format(",'e{}'", i);
    scene.stage.add("relay", "again", {}, fmt::format("'once':false,'delay':20,'targets':[{}]", targets));
    scene.at(0, "call", "again");
    Run run(scene);
    for ([[maybe_unused]] auto once : timer) {
        run.step(10 * kMinute);
        const std::int64_t heapBefore = test::heapBytesInUse();
        const std::int64_t allocationsBefore = test::allocationsSoFar();
        const auto stateBefore = static_cast<double>(run.simulation.state().byteSize());
        run.step(50 * kMinute);
        const std::int64_t heapGrowth = test::heapBytesInUse() - heapBefore;
        const std::int64_t allocated = test::allocationsSoFar() - allocationsBefore;
        timer.counters["heap_growth_bytes"] = static_cast<double>(heapGrowth);
        timer.counters["allocations"] = static_cast<double>(allocated);
        timer.counters["state_growth_bytes"] = static_cast<double>(run.simulation.state().byteSize()) - stateBefore;
    }
}
BENCHMARK(memoryOverAnHour)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace garrison::bench
