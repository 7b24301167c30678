// What a frame costs under a moving camera, on a million triangles with 10,000 entities: with all of them in view, with
// about a hundredth in view and, as the baseline, on a level of only that hundredth.
//
// The time is `layers_ms`, in which the window answers the move and the run's new frame, and `paint_ms`, in which the
// picture is drawn and read back. The simulation's `step_ms` is not part of it.
//
// It needs a display, such as xvfb-run gives. There Mesa draws in software, and GALLIUM_NOOP=1 makes it drop every
// draw, which leaves the time that the processor would also spend beside a graphics card.
#include "editor/document/Document.h"
#include "editor/play/Playback.h"
#include "editor/window/MainWindow.h"
#include "tests/bench/editor/BenchApplication.h"
#include "viewport/Viewport.h"

#include <QElapsedTimer>
#include <QFile>
#include <QThread>
#include <benchmark/benchmark.h>

namespace garrison {
namespace {

/// A district is a square of 10,082 triangles with 100 entities on it.
constexpr int kQuadsPerDistrict = 71;
constexpr double kQuadSide = 0.5; // metres
constexpr double kDistrictSide = kQuadsPerDistrict * kQuadSide;
constexpr int kDistrictsPerSide = 10;

enum class Sight { Whole, Hundredth, HundredthAlone };
enum class RunState { Stopped, Paused, Playing };

/// The districts from `first` to before `last` along both axes.
struct Districts {
    int first;
    int last;
};
constexpr Districts kAllDistricts{0, kDistrictsPerSide};
constexpr Districts kWatchedDistrict{4, 5};

Position onHills(double x, double z)
{
    return {x, 1.5 * sinDegrees(x * 4) * cosDegrees(z * 3), z};
}

Position middleOf(Districts districts)
{
    const double middle = (districts.first + districts.last) * kDistrictSide / 2;
    return onHills(middle, middle);
}

std::string hillsObj(Districts districts)
{
    const int side = (districts.last - districts.first) * kQuadsPerDistrict + 1;
    std::string text;
    for (int i = 0; i < side * side; ++i) {
        const glm::dvec2 spot =
            glm::dvec2(glm::ivec2(i % side, i / side)) * kQuadSide + districts.first * kDistrictSide;
        text += fmt::format("v {} {:.3f} {}\n", spot.x, onHills(spot.x, spot.y).y, spot.y);
    }
    for (int i = 1; i <= side * (side - 1); ++i) {
        if (i % side != 0)
            text += fmt::format("f {0} {1} {2}\nf {0} {2} {3}\n", i, i + side, i + side + 1, i + 1);
    }
    return text;
}

/// A volume, a trigger actor that calls them, and eight guards who are there from the start.
void addSquad(Layout& layout, glm::dvec2 centre)
{
    const auto make = [&](Kind kind, std::string_view name, glm::dvec2 offset) {
        Entity entity = Entity::make(kind, fmt::format("{}_{}", name, layout.entities.size()));
        entity.position = onHills(centre.x + offset.x, centre.y + offset.y);
        return entity;
    };
    Entity trigger = make(Kind::TriggerActor, "trigger", {2, 0});
    for (int i = 0; i < 8; ++i) {
        Entity guard = make(Kind::Placer, "guard", {i % 2 * 3 - 1.5, (i - i % 2) * 2 - 6});
        *guard.as<Placer>() = {.enemy = i % 2 == 0 ? "knight" : "archer", .trigger = Trigger::BeginPlay};
        // Fewer then join the fight from outside the hundredth, though it is still larger than the baseline's.
        guard.as<Placer>()->aiRange = 15;
        trigger.as<TriggerActor>()->targets.push_back({.to = guard.name});
        layout.entities.push_back(std::move(guard));
    }
    layout.entities.push_back(make(Kind::Volume, "zone", {}));
    trigger.as<TriggerActor>()->volume = layout.entities.back().name;
    layout.entities.push_back(std::move(trigger));
}

Layout garrisonOf(Districts districts, const QString& mesh)
{
    Layout layout;
    layout.level.mesh = mesh.toStdString();
    layout.settings.spawnsPerFrame = 1000;
    layout.settings.liveBudget = 10'000;
    for (int row = districts.first * 2; row < districts.last * 2; ++row) {
        for (int column = districts.first * 5; column < districts.last * 5; ++column)
            addSquad(layout, glm::dvec2((column + 0.5) / 5, (row + 0.5) / 2) * kDistrictSide);
    }
    layout.entities.push_back(Entity::make(Kind::Player, "hero"));
    layout.entities.back().position = middleOf(kWatchedDistrict);
    layout.entities.back().as<Player>()->health = 1e6;
    return layout;
}

void waitUntilIdle(const MainWindow& window)
{
    for (int quiet = 0; quiet < 3; quiet = window.isBusy() ? 0 : quiet + 1) {
        QApplication::processEvents();
        QThread::msleep(1);
    }
}

void openDistricts(MainWindow& window, Districts districts)
{
    static const QTemporaryDir folder;
    QFile mesh(folder.filePath(QString("hills-%1.obj").arg(districts.last - districts.first)));
    if (!mesh.exists() && mesh.open(QFile::WriteOnly))
        mesh.write(QByteArray::fromStdString(hillsObj(districts)));
    mesh.close();
    window.document().open(garrisonOf(districts, mesh.fileName()));
    waitUntilIdle(window);
}

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer clock;
    clock.start();
    work();
    return static_cast<double>(clock.nsecsElapsed()) / 1e6;
}

void measureFrames(benchmark::State& state, Sight sight, RunState run)
{
#ifdef __linux__
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        return state.SkipWithError("Frames need a display, such as xvfb-run gives.");
#endif
    const BenchApplication application(BenchApplication::Display::Real);
    if (!Viewport::prepareOpenGl())
        return state.SkipWithError("Frames need OpenGL 3.3.");
    MainWindow window;
    Viewport& viewport = window.viewport();
    Playback& playback = *window.findChild<Playback*>();
    viewport.setFixedSize(1024, 768);
    window.show();
    // Only the pictures that are asked for below are drawn.
    window.setUpdatesEnabled(false);
    openDistricts(window, sight == Sight::HundredthAlone ? kWatchedDistrict : kAllDistricts);
    if (run != RunState::Stopped)
        playback.seek(30);
    viewport.setCamera({.target = window.document().toLevel(middleOf(kWatchedDistrict)), .yaw = 0, .pitch = -60});
    if (sight == Sight::Whole)
        viewport.frameLevel();
    waitUntilIdle(window);
    // It plays, but only the seeks below move it on.
    playback.setSpeed(0);
    if (run == RunState::Playing)
        playback.play();

    const auto frame = [&] {
        const double step =
            millisecondsOf([&] { run == RunState::Playing ? playback.seek(playback.frame() + 1) : void(); });
        const double layers = millisecondsOf([&] {
            Camera camera = viewport.camera();
            camera.orbit({0.1f, 0});
            viewport.setCamera(camera);
            QApplication::processEvents();
        });
        return glm::dvec3(step, layers, millisecondsOf([&] { viewport.grabFramebuffer(); }));
    };
    // The first frames upload the level, draw its shadows and compile the shaders.
    for (int warming = 0; warming < 3; ++warming)
        frame();
    glm::dvec3 total(0);
    while (state.KeepRunning()) {
        const glm::dvec3 times = frame();
        state.SetIterationTime((times.y + times.z) / 1e3);
        total += times;
    }
    const glm::dvec3 mean = total / static_cast<double>(state.iterations());
    const Submitted& submitted = viewport.submitted();
    state.counters = {{"step_ms", mean.x},
                      {"layers_ms", mean.y},
                      {"paint_ms", mean.z},
                      {"draw_calls", submitted.drawCalls},
                      {"triangles", submitted.triangles},
                      {"lines", submitted.lines},
                      {"sprites", submitted.sprites}};
}

void editingFrame(benchmark::State& state, Sight sight)
{
    measureFrames(state, sight, RunState::Stopped);
}

void pausedFrame(benchmark::State& state, Sight sight)
{
    measureFrames(state, sight, RunState::Paused);
}

void playingFrame(benchmark::State& state, Sight sight)
{
    measureFrames(state, sight, RunState::Playing);
}

void forTwentyFrames(benchmark::internal::Benchmark* benchmark)
{
    benchmark->UseManualTime()->Iterations(20)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(editingFrame, whole, Sight::Whole)->Apply(forTwentyFrames);
BENCHMARK_CAPTURE(editingFrame, hundredth, Sight::Hundredth)->Apply(forTwentyFrames);
BENCHMARK_CAPTURE(editingFrame, hundredthAlone, Sight::HundredthAlone)->Apply(forTwentyFrames);
BENCHMARK_CAPTURE(pausedFrame, whole, Sight::Whole)->Apply(forTwentyFrames);
BENCHMARK_CAPTURE(pausedFrame, hundredth, Sight::Hundredth)->Apply(forTwentyFrames);
BENCHMARK_CAPTURE(pausedFrame, hundredthAlone, Sight::HundredthAlone)->Apply(forTwentyFrames);
BENCHMARK_CAPTURE(playingFrame, whole, Sight::Whole)->Apply(forTwentyFrames);
BENCHMARK_CAPTURE(playingFrame, hundredth, Sight::Hundredth)->Apply(forTwentyFrames);
BENCHMARK_CAPTURE(playingFrame, hundredthAlone, Sight::HundredthAlone)->Apply(forTwentyFrames);

} // namespace
} // namespace garrison
