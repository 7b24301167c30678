// Each report on the sample, and on rows of 1 to 16 copies of it to show how the time grows with the ground.

#include "core/analysis/playtest/Playtest.h"
#include "core/analysis/reports/Report.h"
#include "core/analysis/reports/ground/WalkableGround.h"
#include "core/import/WorldLoader.h"
#include "core/layout/References.h"
#include "core/store/Store.h"

#include <benchmark/benchmark.h>
#include <tbb/task_arena.h>

#include <map>

namespace garrison::bench {

namespace {

Entity shifted(Entity entity, Position shift)
{
    entity.id = idFromName(entity.name);
    entity.position += shift;
    if (auto* link = entity.as<NavLink>())
        link->to += shift;
    if (auto* route = entity.as<Route>())
        std::ranges::for_each(route->points, [&](Position& point) { point += shift; });
    return entity;
}

/// Castles side by side, each with all its enemies and wiring, and a link from each start to the next.
std::shared_ptr<const World> buildCastles(int count)
{
    const Layout sample = loadLayout(GARRISON_SOURCE_DIR "/resources/sample/castle.json").value();
    WorldLoader loader;
    const auto level = loader.level(sample.level).value();
    const Position stride(level->bounds.size().x + 1, 0, 0);
    Layout layout = sample;
    Mesh mesh = level->mesh;
    for (int copy = 1; copy < count; ++copy) {
        const Position shift = stride * static_cast<double>(copy);
        for (const MeshPart& part : level->mesh.parts)
            mesh.parts[mesh.parts.add(part)].firstTriangle += mesh.triangles.count();
        for (const glm::ivec3 triangle : level->mesh.triangles)
            mesh.triangles.push_back(triangle + mesh.vertices.count());
        for (const Vec3 vertex : level->mesh.vertices)
            mesh.vertices.push_back(vertex + Vec3(shift));
        Layout renamed = sample;
        Renames renames;
        for (const Entity& entity : sample.entities)
            renames[entity.name] = fmt::format("{} {}", entity.name, copy);
        renameEverywhere(renamed, Names::Entity, renames);
        for (const Entity& entity : renamed.entities) {
            Entity added = shifted(entity, shift);
            if (entity.kind() == Kind::Player)
                added.fields = NavLink{.to = added.position - stride};
            layout.entities.push_back(std::move(added));
        }
    }
    return loader.world(layout, std::make_shared<Level>(Level::fromMesh(std::move(mesh), level->origin))).value();
}

const std::shared_ptr<const World>& castles(std::int64_t count)
{
    static std::map<std::int64_t, std::shared_ptr<const World>> worlds;
    return worlds[count] ? worlds[count] : worlds[count] = buildCastles(static_cast<int>(count));
}

void report(benchmark::State& state, ReportKind kind)
{
    const auto& world = castles(state.range(0));
    int samples = 0;
    while (state.KeepRunning())
        samples = runReport(world, kind).value().ground->count();
    state.counters["samples"] = samples;
    state.counters["time_per_sample"] =
        benchmark::Counter(samples, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert);
}

void playtest(benchmark::State& state, int threads)
{
    const auto& world = castles(1);
    double frames = 0;
    while (state.KeepRunning()) {
        const auto count = [&](const BotRun& run) { frames += run.frames; };
        if (!tbb::task_arena(threads).execute([&] { return runPlaytests(world, 1, 8, {}, count); }))
            state.SkipWithError("the bot could not play");
    }
    state.counters["times_real_time"] = benchmark::Counter(frames / kFramesPerSecond, benchmark::Counter::kIsRate);
}

void byCastles(benchmark::internal::Benchmark* benchmark)
{
    benchmark->ArgName("castles")->Arg(1)->Arg(4)->Arg(16)->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(report, markup, ReportKind::Markup)->Apply(byCastles);
BENCHMARK_CAPTURE(report, budget, ReportKind::Budget)->Apply(byCastles);
BENCHMARK_CAPTURE(report, cheese, ReportKind::Cheese)->Apply(byCastles);
BENCHMARK_CAPTURE(report, popin, ReportKind::PopIn)->Apply(byCastles);
BENCHMARK_CAPTURE(report, softlock, ReportKind::Softlock)->Apply(byCastles);
BENCHMARK_CAPTURE(playtest, eight_seeds_on_one_core, 1)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(playtest, eight_seeds_on_all_cores, tbb::task_arena::automatic)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

} // namespace

} // namespace garrison::bench
