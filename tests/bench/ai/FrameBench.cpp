// The average frame, beside dtCrowd's and at several sizes. One iteration is one frame.

#include "core/bake/JoinedTiles.h"
#include "tests/bench/ai/Scenes.h"

#include <DetourCrowd.h>
#include <benchmark/benchmark.h>

namespace garrison::bench {

namespace {

/// The first ten frames, in which everyone appears and first thinks, are left to the hitch benchmarks.
void timeFrames(benchmark::State& timer, const Scene& scene)
{
    Run run(scene);
    run.step(10);
    double rays = 0;
    for ([[maybe_unused]] auto frame : timer) {
        run.step();
        rays += run.simulation.counts().rays;
    }
    const State& state = run.simulation.state();
    timer.counters["rays"] = {rays, benchmark::Counter::kAvgIterations};
    timer.counters["live"] = state.enemies.count();
    timer.counters["with_target"] = static_cast<double>(
        std::ranges::count_if(state.enemies, [&](BodyId body) { return state.bodies[body].target != kNone; }));
    timer.counters["in_a_move"] = static_cast<double>(std::ranges::count_if(
        state.enemies, [&](BodyId body) { return state.mindOf(state.bodies[body]).manoeuvre.move != kNone; }));
}

void perFrame(benchmark::internal::Benchmark* benchmark)
{
    benchmark->Iterations(kRunFrames - 10)->Unit(benchmark::kMillisecond);
}

/// The horde's movement alone, on the same navmesh, with avoidance. Its paths are found beforehand and not timed.
void frameOfDtCrowd(benchmark::State& timer)
{
    constexpr int kLongestCorridor = 255;
    const auto world = horde(static_cast<int>(timer.range(0))).stage.world();
    const AgentSize size;
    const JoinedTiles tiles = bakeNavMesh(*world->level, {}, size).and_then(JoinedTiles::create).value();
    auto* navMesh = const_cast<dtNavMesh*>(tiles.detour());
    dtCrowd crowd;
    crowd.init(static_cast<int>(timer.range(0)), size.radius, navMesh);
    dtNavMeshQuery query;
    query.init(navMesh, 65535);
    const dtCrowdAgentParams params{.radius = size.radius,
                                    .height = size.height,
                                    .maxAcceleration = 8,
                                    .maxSpeed = 4,
                                    .collisionQueryRange = 12 * size.radius,
                                    .pathOptimizationRange = 30 * size.radius,
                                    .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS
                                        | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE};
    const int players = world->players.count();
    for (int entity = players; entity < world->entities.count(); ++entity) {
        dtCrowdAgent& agent =
            *crowd.getEditableAgent(crowd.addAgent(&world->entities[EntityId(entity)].position.x, &params));
        query.findNearestPoly(&world->entities[EntityId(entity % players)].position.x, crowd.getQueryHalfExtents(),
                              crowd.getFilter(0), &agent.targetRef, agent.targetPos);
        std::array<dtPolyRef, kLongestCorridor> corridor{};
        int count = 0;
        query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos, crowd.getFilter(0),
                       corridor.data(), &count, kLongestCorridor);
        agent.corridor.setCorridor(agent.targetPos, corridor.data(), count);
        agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    }
    for ([[maybe_unused]] auto frame : timer)
        crowd.update(1.0f / kFramesPerSecond, nullptr);
}
BENCHMARK(frameOfDtCrowd)->Arg(1000)->Apply(perFrame);

void frameOfHorde(benchmark::State& timer)
{
    timeFrames(timer, horde(static_cast<int>(timer.range(0))));
}
BENCHMARK(frameOfHorde)->Arg(100)->Arg(1000)->Arg(10000)->Apply(perFrame);

void frameOfTacticians(benchmark::State& timer)
{
    timeFrames(timer, tacticians(static_cast<int>(timer.range(0))));
}
BENCHMARK(frameOfTacticians)->Arg(100)->Arg(1000)->Apply(perFrame);

void frameOfArmies(benchmark::State& timer)
{
    timeFrames(timer, armies(static_cast<int>(timer.range(0))));
}
BENCHMARK(frameOfArmies)->Arg(100)->Arg(1000)->Arg(10000)->Apply(perFrame);

/// Thirty chasers, and placers of every other trigger that the players never set off.
void frameOfThirtyAmongPlacers(benchmark::State& timer)
{
    constexpr std::string_view kTriggers[] = {"distance", "distance", "volume", "external_call"};
    Scene scene = horde(30);
    Random random(2);
    for (int i = 0; i < timer.range(0) - 30; ++i) {
        const Vec2 direction = facingOf(random.between(0, 360));
        const Vec3 spot = atHeight(direction * random.between(46, 145), 0);
        if (i % 40 == 0)
            scene.stage.add("volume", fmt::format("v{}", i / 40), spot);
        scene.stage.enemy(fmt::format("idle{}", i), spot,
                          fmt::format("'trigger':'{}','volume':'v{}'", kTriggers[i % 4], i / 40));
    }
    timeFrames(timer, scene);
}
BENCHMARK(frameOfThirtyAmongPlacers)->Arg(30)->Arg(10000)->Apply(perFrame);

/// What each saving is worth: one scene, with one setting changed at a time.
void setting(benchmark::State& timer, std::string_view settings, std::string_view placerFields = "'ready':true")
{
    timeFrames(timer, occupation(settings, placerFields));
}
BENCHMARK_CAPTURE(setting, defaults, "")->Apply(perFrame);
BENCHMARK_CAPTURE(setting, think_frames_1, "'think_frames':1")->Apply(perFrame);
BENCHMARK_CAPTURE(setting, think_frames_20, "'think_frames':20")->Apply(perFrame);
BENCHMARK_CAPTURE(setting, ai_range_100, "", "'ai_range':100")->Apply(perFrame);
BENCHMARK_CAPTURE(setting, reach_points_5, "'reach_points':5")->Apply(perFrame);
BENCHMARK_CAPTURE(setting, no_significance, "'significance':[{'every':1}]")->Apply(perFrame);
BENCHMARK_CAPTURE(setting, distance_spawning, "", "'trigger':'distance'")->Apply(perFrame);

} // namespace

} // namespace garrison::bench
