// Wide levels, beside the same ground within small bounds and beside less of the same ground.

#include "core/import/NavMeshLoader.h"
#include "tests/bench/bake/PeakMemory.h"
#include "tests/support/BlockLevel.h"

namespace garrison::bench {

namespace {

void bakeBlocks(benchmark::State& state, const Array<Box>& blocks)
{
    const auto level = test::levelOf(blocks);
    while (state.KeepRunning())
        state.counters["square_metres"] = loadNavMesh(*level, {}, {}).value()->area();
    countPeakMemory(state);
}

/// 12 km of road at an angle, in strips that span a square of so many metres.
void roadsAcross(benchmark::State& state)
{
    const auto width = static_cast<float>(state.range(0));
    const auto strips = static_cast<int>(12'000 / state.range(0));
    const Vec2 facing = facingOf(45);
    Array<Box> blocks;
    for (int i = 0; i < strips; ++i) {
        const float x = width * (static_cast<float>(i) / static_cast<float>(strips - 1) - 0.5f);
        blocks.push_back({turned(Vec3(x, -1, 0), facing), {8, 1, width}, facing});
    }
    bakeBlocks(state, blocks);
}

/// A square of so many metres at an angle, with a house on it.
void floorAcross(benchmark::State& state)
{
    const auto width = static_cast<float>(state.range(0));
    bakeBlocks(state, {{{0, -1, 0}, {width, 1, width}, facingOf(45)}, {{0, 0, 0}, {9, 4, 11}}});
}

BENCHMARK(roadsAcross)->Arg(1000)->Arg(4000)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(1);
BENCHMARK(floorAcross)->Arg(1000)->Arg(4000)->Unit(benchmark::kMillisecond)->UseRealTime()->Iterations(1);

} // namespace

} // namespace garrison::bench
