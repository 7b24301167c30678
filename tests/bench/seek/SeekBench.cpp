// Ten minutes of 100 enemies fighting in the sample castle: seeking to any frame, beside running there from the start.

#include "core/import/WorldLoader.h"
#include "core/replay/Timeline.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

namespace garrison::bench {

namespace {

constexpr int kEnemies = 100;
constexpr int kFrames = 10 * 60 * kFramesPerSecond;

struct LongFight {
    std::shared_ptr<const World> world;
    Scenario scenario{.frames = kFrames};
};

/// Nobody can die, and the hero keeps walking, so all of them chase and fight to the end.
LongFight makeLongFight()
{
    constexpr double kEndless = 1e8;
    Layout layout;
    layout.level.mesh = GARRISON_SOURCE_DIR "/resources/sample/castle.glb";
    layout.definitions.enemyTypes["grunt"].memory = 600;
    layout.definitions.enemyTypes["bow"] = layout.definitions.enemyTypes["grunt"];
    layout.definitions.enemyTypes["bow"].missileRange = 20;
    WorldLoader loader;
    const auto empty = loader.world(layout).value();

    // Places anywhere on the largest island.
    const NavView nav = empty->authoredNav();
    Array<float> areas;
    areas.fill(nav.regionCount());
    for (int cell = 0; cell < nav.graph().cells.count(); ++cell)
        areas[nav.regionOf(cell)] += nav.graph().areaOf(cell);
    Random random;
    const auto somewhere = [&] {
        int cell = kNone;
        while (cell == kNone || areas[nav.regionOf(cell)] < std::ranges::max(areas))
            cell = random.below(nav.graph().cells.count());
        return empty->level->toWorld(nav.graph().centreOf(cell));
    };

    LongFight fight;
    Entity& hero = layout.entities.emplace_back(Entity::make(Kind::Player, "hero"));
    hero.position = somewhere();
    hero.as<Player>()->health = kEndless;
    for (int i = 0; i < kEnemies; ++i) {
        Entity& enemy = layout.entities.emplace_back(Entity::make(Kind::Placer, fmt::format("enemy_{}", i)));
        enemy.position = somewhere();
        enemy.fields =
            Placer{.enemy = i % 5 == 0 ? "bow" : "grunt", .mode = Mode::Wander, .trigger = Trigger::BeginPlay};
        fight.scenario.steps.push_back(
            {.frame = kEnemies, .kind = StepKind::GiveTarget, .who = enemy.name, .target = "hero"});
    }
    for (int frame = 0; frame < kFrames; frame += 15 * kFramesPerSecond)
        fight.scenario.steps.push_back({.frame = frame, .kind = StepKind::Walk, .who = "hero", .to = somewhere()});
    fight.world = loader.world(layout).value();
    return fight;
}

const LongFight& longFight()
{
    static const LongFight fight = makeLongFight();
    return fight;
}

/// What a seek to the middle would cost without keyframes.
void runFromTheStart(benchmark::State& state)
{
    const StepSchedule schedule(stepsInForce(longFight().scenario));
    while (state.KeepRunning()) {
        Simulation simulation(longFight().world);
        for (int frame = 0; frame < kFrames / 2; ++frame)
            simulation.step(schedule.at(frame));
    }
}

void seekAnywhere(benchmark::State& state)
{
    Timeline timeline(longFight().world, longFight().scenario);
    timeline.seek(kFrames - 1);
    state.counters["recording_MB"] = static_cast<double>(timeline.byteSize()) / 1e6;
    state.counters["live"] = timeline.state().enemies.count();
    state.counters["with_a_target"] = static_cast<double>(
        std::ranges::count_if(timeline.state().bodies, [](const Body& body) { return body.target != kNone; }));
    Random random;
    std::chrono::duration<double, std::milli> worst{0};
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        timeline.seek(random.below(kFrames));
        worst = std::max<decltype(worst)>(worst, std::chrono::steady_clock::now() - start);
    }
    state.counters["worst_ms"] = worst.count();
}

BENCHMARK(runFromTheStart)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK(seekAnywhere)->Unit(benchmark::kMillisecond)->Iterations(500);

} // namespace

} // namespace garrison::bench
