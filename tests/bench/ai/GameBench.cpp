// The horde through the C library: moved by the core, and by a game that follows what the core wants. One iteration is
// one frame, with all that the game reads and writes in it.

#include "tests/allocations/Allocations.h"
#include "tests/bench/ai/Scenes.h"
#include "tests/stage/CGame.h"

#include <benchmark/benchmark.h>
#include <glm/trigonometric.hpp>

namespace garrison::bench {

namespace {

enum class Hosting { OnlySteps, CoreMoves, GameMoves, GameMovesAndHits, GameAnswersRays };

/// The share of the enemies that are more than a tenth of their width into another.
double overlappingShareOf(const test::CGame& game)
{
    std::vector<garrison_character> all = game.all(garrison_characters);
    std::erase_if(all, [](const garrison_character& one) { return one.type == 0; });
    const auto overlaps = [&](const garrison_character& a) {
        return std::ranges::any_of(all, [&](const garrison_character& b) {
            return a.id != b.id
                && std::hypot(a.position.x - b.position.x, a.position.z - b.position.z) < 0.9 * (a.radius + b.radius);
        });
    };
    return static_cast<double>(std::ranges::count_if(all, overlaps)) / static_cast<double>(all.size());
}

void hostedFrame(benchmark::State& timer, Hosting hosting)
{
    const Scene scene = horde(1000);
    const auto world = scene.stage.world();
    const StepSchedule schedule(scene.steps);
    test::CGame game(*world);
    struct Rays {
        const Level& level;
        double count = 0;
        double batches = 0;
    } rays{*world->level};
    const auto answer = [](void* user, const garrison_ray* batch, uint8_t* blocked, size_t count) {
        auto& asked = *static_cast<Rays*>(user);
        const auto local = [&](garrison_vec3 v) { return asked.level.toLevel({v.x, v.y, v.z}); };
        for (size_t i = 0; i < count; ++i)
            blocked[i] = asked.level.rays.isBlocked({local(batch[i].from), local(batch[i].to)}) ? 1 : 0;
        asked.count += static_cast<double>(count);
        ++asked.batches;
        return true;
    };
    if (hosting == Hosting::GameAnswersRays)
        garrison_answer_rays(game, answer, &rays);
    else if (hosting > Hosting::CoreMoves)
        garrison_control(game, 0, GARRISON_OWNER_GAME, GARRISON_OWNER_UNCHANGED, GARRISON_OWNER_UNCHANGED);
    const garrison_id victim = game["e0"];
    const auto frame = [&] {
        if (hosting != Hosting::OnlySteps)
            game.followIntents();
        if (hosting == Hosting::GameMovesAndHits)
            garrison_damage(game, victim, 0.001f, 0, 0);
        garrison_step(game);
    };
    const auto submitScripted = [&] {
        for (const Step& step : schedule.at(garrison_frame(game) + 1))
            garrison_submit(game, Step::table().write(step).dump().c_str());
    };
    for (int i = 0; i < 10; ++i) {
        submitScripted();
        frame();
    }

    double overlapping = 0;
    int samples = 0;
    for ([[maybe_unused]] auto once : timer) {
        submitScripted();
        frame();
        if (garrison_frame(game) % 100 == 0) {
            timer.PauseTiming();
            overlapping += overlappingShareOf(game);
            ++samples;
            timer.ResumeTiming();
        }
    }
    timer.counters["overlapping_percent"] = 100 * overlapping / samples;
    if (rays.batches > 0) {
        timer.counters["rays_per_batch"] = rays.count / rays.batches;
        timer.counters["batches"] = {rays.batches, benchmark::Counter::kAvgIterations};
    }
}

/// Ten minutes of 100 enemies that the game moves, after a player that it moves too.
void recordedFrame(benchmark::State& timer, bool records)
{
    const Scene scene = horde(100);
    test::CGame game(*scene.stage.world());
    game.run();
    for (const Step& step : scene.steps) {
        if (step.kind == StepKind::GiveTarget)
            garrison_give_target(game, game[step.who.c_str()], game[step.target.c_str()]);
    }
    garrison_control(game, 0, GARRISON_OWNER_GAME, GARRISON_OWNER_UNCHANGED, GARRISON_OWNER_UNCHANGED);
    double bytes = 0;
    const auto count = [](void* sum, const void*, size_t size) {
        *static_cast<double*>(sum) += static_cast<double>(size);
    };
    garrison_record(game, records ? +count : nullptr, &bytes);
    std::vector<garrison_pose> players;
    for (const garrison_character& player : game.all(garrison_characters)) {
        if (player.type == 0)
            players.push_back({.who = player.id});
    }
    std::int64_t heapAfterAMinute = 0;
    for ([[maybe_unused]] auto once : timer) {
        const int frame = garrison_frame(game) + 1;
        // Round a ring at 3.5 m/s, so that the crowd is always on the move.
        for (garrison_pose& pose : players) {
            const double angle = frame * 0.004 + pose.who;
            pose.position = {15 * std::sin(angle), 0, 15 * std::cos(angle)};
            pose.yaw = static_cast<float>(glm::degrees(angle));
        }
        garrison_set_poses(game, players.data(), players.size(), sizeof(garrison_pose));
        game.followIntents();
        garrison_step(game);
        heapAfterAMinute = frame == 60 * kFramesPerSecond ? test::heapBytesInUse() : heapAfterAMinute;
    }
    timer.counters["posed"] = static_cast<double>(game.all(garrison_intents).size());
    timer.counters["run_MB"] = bytes / 1e6;
    timer.counters["heap_growth_bytes"] = static_cast<double>(test::heapBytesInUse() - heapAfterAMinute);
}

void forTenMinutes(benchmark::internal::Benchmark* benchmark)
{
    benchmark->Iterations(std::int64_t{600} * kFramesPerSecond)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(recordedFrame, off, false)->Apply(forTenMinutes);
BENCHMARK_CAPTURE(recordedFrame, on, true)->Apply(forTenMinutes);

void savedAndRestored(benchmark::State& timer)
{
    const Scene scene = horde(1000);
    test::CGame game(*scene.stage.world());
    const StepSchedule schedule(scene.steps);
    for (int frame = 0; frame < 300; ++frame, game.run()) {
        for (const Step& step : schedule.at(frame))
            garrison_submit(game, Step::table().write(step).dump().c_str());
    }
    std::vector<char> save(garrison_save(game, nullptr, 0));
    for ([[maybe_unused]] auto once : timer) {
        garrison_save(game, save.data(), save.size());
        if (!garrison_restore(game, save.data(), save.size()))
            timer.SkipWithError(garrison_error(game));
    }
    timer.counters["save_MB"] = static_cast<double>(save.size()) / 1e6;
}

BENCHMARK(savedAndRestored)->Unit(benchmark::kMillisecond);

void perHostedFrame(benchmark::internal::Benchmark* benchmark)
{
    benchmark->Iterations(kRunFrames - 10)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(hostedFrame, only_steps, Hosting::OnlySteps)->Apply(perHostedFrame);
BENCHMARK_CAPTURE(hostedFrame, core_moves, Hosting::CoreMoves)->Apply(perHostedFrame);
BENCHMARK_CAPTURE(hostedFrame, game_moves, Hosting::GameMoves)->Apply(perHostedFrame);
BENCHMARK_CAPTURE(hostedFrame, game_moves_and_hits, Hosting::GameMovesAndHits)->Apply(perHostedFrame);
BENCHMARK_CAPTURE(hostedFrame, game_answers_rays, Hosting::GameAnswersRays)->Apply(perHostedFrame);

} // namespace

} // namespace garrison::bench
