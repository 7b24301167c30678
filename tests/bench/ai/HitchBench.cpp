// The worst frame after something sudden, to set beside frameOfDtCrowd's average one.

#include "tests/bench/ai/Scenes.h"

#include <benchmark/benchmark.h>

#include <chrono>

namespace garrison::bench {

namespace {

constexpr int kSuddenFrame = 600;

/// Reports the worst of the frames from `first`. Each frame counts at its best of three fresh runs, which leaves out
/// the operating system's own hitches.
void timeWorstFrame(benchmark::State& timer, const Scene& scene, int first, int count = 30)
{
    using Clock = std::chrono::steady_clock;
    const auto world = scene.stage.world();
    for ([[maybe_unused]] auto once : timer) {
        Array<double> seconds;
        seconds.fill(count, kInfinity);
        for (int attempt = 0; attempt < 3; ++attempt) {
            Run run(world, scene.steps);
            run.step(first);
            for (double& best : seconds) {
                const auto start = Clock::now();
                run.step();
                best = std::min(best, std::chrono::duration<double>(Clock::now() - start).count());
            }
        }
        timer.SetIterationTime(std::ranges::max(seconds));
    }
}

void worstFrame(benchmark::internal::Benchmark* benchmark)
{
    benchmark->Iterations(1)->UseManualTime()->Unit(benchmark::kMillisecond);
}

/// A thousand enemies are asked for at once, and appear that many a frame.
void hitchOfSpawning(benchmark::State& timer)
{
    Scene scene = horde(1000, "'enemy':'runner','trigger':'volume','volume':'alarm'");
    scene.stage.settings(fmt::format("'spawns_per_frame':{}", timer.range(0))).add("volume", "alarm");
    scene.at(10, "teleport", "p0", "'to':[0,0,0]");
    timeWorstFrame(timer, scene, 10, 80);
}
BENCHMARK(hitchOfSpawning)->Arg(1)->Arg(12)->Arg(1000)->Apply(worstFrame);

void hitchOfWall(benchmark::State& timer, std::string_view where)
{
    Scene scene = horde(1000);
    scene.stage.add("destructible", "wall", {0, 0, 42}, "'size':[40,3,1],'lock_on':'ai','standing':false");
    scene.at(kSuddenFrame, "raise", "wall", where);
    timeWorstFrame(timer, scene, kSuddenFrame);
}
BENCHMARK_CAPTURE(hitchOfWall, in_its_place, "")->Apply(worstFrame);
BENCHMARK_CAPTURE(hitchOfWall, somewhere_new, "'to':[30,0,-28],'yaw':30")->Apply(worstFrame);

/// All four players get onto pillars.
void hitchOfUnreachableTargets(benchmark::State& timer, std::string_view placerFields)
{
    Scene scene = horde(1000, placerFields);
    scene.stage.type("sling", "'ai_range':200,'memory':100,'missile_range':20");
    for (int player = 0; player < 4; ++player)
        scene.at(kSuddenFrame + 2, "teleport", fmt::format("p{}", player), test::field("to", {14 * player - 21, 4, 7}));
    timeWorstFrame(timer, scene, kSuddenFrame);
}
BENCHMARK_CAPTURE(hitchOfUnreachableTargets, melee, "'enemy':'runner'")->Apply(worstFrame);
BENCHMARK_CAPTURE(hitchOfUnreachableTargets, archers, "'enemy':'sling'")->Apply(worstFrame);

/// Four walls box the players in, and a thousand enemies look for the one to break.
void hitchOfWalledInTargets(benchmark::State& timer)
{
    Scene scene = horde(1000);
    for (int side = 0; side < 4; ++side) {
        const std::string name = fmt::format("wall{}", side);
        scene.stage.add("destructible", name, atHeight(facingOf(90.0f * static_cast<float>(side)) * 17.0f, 0),
                        fmt::format("'yaw':{},'size':[35,3,1],'lock_on':'ai','standing':false", 90 * side));
        scene.at(kSuddenFrame, "raise", name);
    }
    timeWorstFrame(timer, scene, kSuddenFrame);
}
BENCHMARK(hitchOfWalledInTargets)->Apply(worstFrame);

/// Any frame from when the tacticians arrive and begin to look for spots.
void hitchOfMoves(benchmark::State& timer)
{
    timeWorstFrame(timer, tacticians(1000), kSuddenFrame, kRunFrames - kSuddenFrame);
}
BENCHMARK(hitchOfMoves)->Apply(worstFrame);

} // namespace

} // namespace garrison::bench
