// Each report on the samples, and on levels of which one is ten times the other, to show how the time grows.

#include "core/analysis/playtest/Playtest.h"
#include "core/analysis/reports/Report.h"
#include "core/analysis/reports/ground/WalkableGround.h"
#include "core/import/WorldLoader.h"
#include "core/layout/References.h"
#include "core/store/Store.h"
#include "tests/stage/Stage.h"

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

Layout sampleNamed(const char* name)
{
    return loadLayout(fmt::format(GARRISON_SOURCE_DIR "/resources/sample/{}.json", name)).value();
}

/// Castles in rows of seven, each with all its enemies and wiring, and one exit, in the last. A link leads from
/// the end of each hall to the next one's start.
std::shared_ptr<const World> buildCastles(int count)
{
    const Layout sample = sampleNamed("castle");
    WorldLoader loader;
    const auto level = loader.level(sample.level).value();
    const auto shiftOf = [&](int copy) {
        const int row = copy / 7;
        return (Position(level->bounds.size()) + 1.0) * Position(copy % 7, 0, row);
    };
    Layout layout = sample;
    Mesh mesh = level->mesh;
    for (int copy = 1; copy < count; ++copy) {
        const Position shift = shiftOf(copy);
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
                added.fields = NavLink{.to = Position(0, 0, 67.5) + shiftOf(copy - 1)};
            layout.entities.push_back(std::move(added));
        }
    }
    const auto isExit = [](const Entity& entity) { return std::ranges::count(entity.tags, "exit") > 0; };
    const std::string last = std::find_if(layout.entities.rbegin(), layout.entities.rend(), isExit)->name;
    std::erase_if(layout.entities, [&](const Entity& entity) { return isExit(entity) && entity.name != last; });
    return loader.world(layout, std::make_shared<Level>(Level::fromMesh(std::move(mesh), level->origin))).value();
}

/// A winding passage, in which each plate opens the door ahead and shuts the one behind.
std::shared_ptr<const World> buildDoors(int count)
{
    constexpr int kInARow = 25;
    test::Stage stage(1, 1);
    stage.blocks.clear();
    for (int door = 0; door < count; ++door) {
        const int row = door / kInARow;
        const float onward = row % 2 == 0 ? 1 : -1;
        const Vec3 place(onward * static_cast<float>(5 * (door % kInARow) - 60), 0, 5 * row);
        if (door % kInARow == 0)
            stage.block({0, -1, place.z}, {130, 1, 3}).block({63 * onward, -1, place.z + 2.5f}, {4, 1, 3});
        if (door == count - 1)
            stage.add("marker", "out", {63 * onward, 0, place.z}, "'tags':['exit']");
        const std::string shuts = door == 0 ? "" : fmt::format(",{{'to':'door{}','do':'shut'}}", door - 1);
        stage.add("door", fmt::format("door{}", door), place, "'size':[0.4,3,4]")
            .add("volume", fmt::format("plate{}", door), place - Vec3(2 * onward, 0, 0), "'size':[1,3,4]")
            .add("trigger_actor", fmt::format("step{}", door), place,
                 fmt::format("'volume':'plate{0}','targets':['door{0}'{1}]", door, shuts));
    }
    return stage.player({-64, 0, 0}).world();
}

std::shared_ptr<const World> buildMonastery(int /*count*/)
{
    return WorldLoader().world(sampleNamed("monastery")).value();
}

using Builder = std::shared_ptr<const World> (*)(int);

const std::shared_ptr<const World>& built(Builder build, int count)
{
    static std::map<Builder, std::map<int, std::shared_ptr<const World>>> worlds;
    auto& world = worlds[build][count];
    return world ? world : world = build(count);
}

void report(benchmark::State& state, ReportKind kind, Builder build, int count)
{
    const auto& world = built(build, count);
    Report result;
    while (state.KeepRunning())
        result = runReport(world, kind).value();
    state.counters["entities"] = world->entities.count();
    state.counters["samples"] = result.ground->count();
    state.counters["findings"] = result.findings.count();
    state.counters["unproved"] =
        static_cast<double>(std::ranges::count(result.suggestions, "unproved", &Finding::code));
}

void playtest(benchmark::State& state, int threads)
{
    const auto& world = built(buildCastles, 1);
    double frames = 0;
    while (state.KeepRunning()) {
        const auto count = [&](const BotRun& run) { frames += run.frames; };
        if (!tbb::task_arena(threads).execute([&] { return runPlaytests(world, 1, 8, {}, count); }))
            state.SkipWithError("the bot could not play");
    }
    state.counters["times_real_time"] = benchmark::Counter(frames / kFramesPerSecond, benchmark::Counter::kIsRate);
}

void addReport(ReportKind kind, const char* level, Builder build, int count)
{
    const std::string name = fmt::format("report/{}/{}:{}", infoOf(kind).name, level, count);
    benchmark::RegisterBenchmark(name.c_str(), report, kind, build, count)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
}

const bool kAreReportsAdded = [] {
    for (const ReportInfo& info : allReports()) {
        addReport(info.kind, "monastery", buildMonastery, 1);
        for (const int count : {1, 7, 70})
            addReport(info.kind, "castles", buildCastles, count);
    }
    for (const int count : {50, 500})
        addReport(ReportKind::Softlock, "doors", buildDoors, count);
    return true;
}();
BENCHMARK_CAPTURE(playtest, eight_seeds_on_one_core, 1)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK_CAPTURE(playtest, eight_seeds_on_all_cores, tbb::task_arena::automatic)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();

} // namespace

} // namespace garrison::bench
