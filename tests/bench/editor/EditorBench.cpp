// What a gesture costs in the whole window, apart from drawing: the document, the scene's layers and every panel.
// Each runs on 10,000 entities and, as its baseline, on 100. `stall_ms` is the longest that the window then pauses
// while the world is rebuilt and checked in the background.
#include "editor/document/Document.h"
#include "editor/document/Operations.h"
#include "editor/window/MainWindow.h"
#include "tests/bench/editor/BenchApplication.h"
#include "viewport/Viewport.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QLineEdit>
#include <QLoggingCategory>
#include <QMouseEvent>
#include <QThread>
#include <benchmark/benchmark.h>

#include <numeric>

namespace garrison {
namespace {

constexpr int kSquadsPerRow = 32;
constexpr double kSquadPitch = 8; // metres

/// Ambushes of a volume, a trigger actor and eight placers.
Layout ambushes(int entities, const QString& mesh)
{
    Layout layout;
    layout.level.mesh = mesh.toStdString();
    for (int squad = 0; squad < entities / 10; ++squad) {
        const int row = squad / kSquadsPerRow;
        const Position centre = Position(squad % kSquadsPerRow + 1, 0, row + 1) * kSquadPitch;
        const auto make = [&](Kind kind, const std::string& name, Position offset) {
            Entity entity = Entity::make(kind, fmt::format("{}_{}", name, squad));
            entity.position = centre + offset;
            entity.layer = fmt::format("row {}", row);
            return entity;
        };
        Entity trigger = make(Kind::TriggerActor, "trigger", {3, 0, 0});
        for (int i = 0; i < 8; ++i) {
            Entity& placer = layout.entities.emplace_back(
                make(Kind::Placer, fmt::format("guard_{}", i), {i % 4 - 2, 0, i < 4 ? 2 : -2}));
            *placer.as<Placer>() = {.enemy = i % 2 == 0 ? "knight" : "archer", .trigger = Trigger::ExternalCall};
            trigger.as<TriggerActor>()->targets.push_back({.to = placer.name});
        }
        trigger.as<TriggerActor>()->volume = layout.entities.emplace_back(make(Kind::Volume, "zone", {})).name;
        layout.entities.push_back(std::move(trigger));
    }
    return layout;
}

/// The window is never shown, so it needs no display and draws nothing.
class HiddenWindow {
public:
    explicit HiddenWindow(benchmark::State& state)
        : m_state(state)
    {
        QLoggingCategory::setFilterRules("default.warning=false"); // that this platform has no OpenGL
        QFile mesh(m_application.folder.filePath("plain.obj"));
        if (mesh.open(QFile::WriteOnly))
            mesh.write("v 0 0 0\nv 0 0 270\nv 270 0 270\nv 270 0 0\nf 1 2 3 4\n");
        mesh.close();
        window = std::make_unique<MainWindow>();
        document().open(ambushes(static_cast<int>(state.range(0)), mesh.fileName()));
        settle();
        m_stall = 0;
    }

    Document& document() const { return window->document(); }

    /// Times `gesture(turn)` with all that the panels do about it straight away. `prepare` is not timed.
    void measure(const std::function<void(int)>& gesture, const std::function<void()>& prepare = {})
    {
        for (int turn = 0; m_state.KeepRunning(); ++turn) {
            if (prepare)
                prepare();
            settle();
            QElapsedTimer clock;
            clock.start();
            gesture(turn);
            QApplication::processEvents();
            m_state.SetIterationTime(static_cast<double>(clock.nsecsElapsed()) / 1e9);
        }
        settle();
        m_state.counters["stall_ms"] = m_stall;
    }

    void mouse(QEvent::Type type, int entity, QPointF offset = {}) const
    {
        const Vec2 at =
            *window->viewport().camera().project(raised(document().toLevel(document().entity(entity).position), 1));
        const QPointF pixel = QPointF(at.x, at.y) + offset;
        QMouseEvent event(type, pixel, pixel, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
        QApplication::sendEvent(&window->viewport(), &event);
    }

    void selectFirst(int count) const
    {
        std::vector<int> indices(static_cast<std::size_t>(count));
        std::iota(indices.begin(), indices.end(), 0);
        document().select(indices);
    }

private:
    void settle()
    {
        for (int quiet = 0; quiet < 3; quiet = window->isBusy() ? 0 : quiet + 1) {
            QElapsedTimer clock;
            clock.start();
            QApplication::processEvents();
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            m_stall = std::max(m_stall, static_cast<double>(clock.nsecsElapsed()) / 1e6);
            QThread::msleep(1);
        }
    }

    benchmark::State& m_state;
    BenchApplication m_application{BenchApplication::Display::None};
    double m_stall = 0;

public:
    std::unique_ptr<MainWindow> window;
};

void selectByClick(benchmark::State& state)
{
    HiddenWindow editor(state);
    editor.window->goTo("guard_0_0");
    editor.measure(
        [&](int turn) {
            editor.mouse(QEvent::MouseButtonPress, 2 + turn % 2 * 5);
            editor.mouse(QEvent::MouseButtonRelease, 2 + turn % 2 * 5);
            if (!editor.document().current())
                state.SkipWithError("The click missed.");
        },
        [&] { editor.document().select({}); });
}

void selectEverything(benchmark::State& state)
{
    HiddenWindow editor(state);
    editor.measure([&](int) { editor.selectFirst(editor.document().count()); }, [&] { editor.document().select({}); });
}

void dragAHundred(benchmark::State& state)
{
    HiddenWindow editor(state);
    editor.window->goTo("guard_0_0");
    editor.selectFirst(100);
    QApplication::processEvents();
    editor.mouse(QEvent::MouseButtonPress, 0);
    editor.measure([&](int) { editor.mouse(QEvent::MouseMove, 0, {6, 0}); });
    editor.mouse(QEvent::MouseButtonRelease, 0);
    if (!editor.document().isModified())
        state.SkipWithError("The drag moved nothing.");
}

void undoAMove(benchmark::State& state)
{
    HiddenWindow editor(state);
    editor.selectFirst(100);
    editor.measure([&](int) { editor.document().history().undo(); },
                   [&] {
                       moveSelection(editor.document(), "Move", {{1, 0, 0}});
                   });
}

void undoADeletion(benchmark::State& state)
{
    HiddenWindow editor(state);
    editor.selectFirst(55);
    editor.measure([&](int) { editor.document().history().undo(); }, [&] { deleteSelection(editor.document()); });
}

void filterTheOutliner(benchmark::State& state)
{
    HiddenWindow editor(state);
    auto* search = editor.window->findChild<QWidget*>("Outliner")->findChild<QLineEdit*>("search");
    editor.measure([&](int turn) { search->setText(turn % 2 == 0 ? "archer _7" : "guard"); });
}

void atBothSizes(benchmark::internal::Benchmark* benchmark)
{
    benchmark->ArgName("entities")
        ->Arg(100)
        ->Arg(10'000)
        ->UseManualTime()
        ->Iterations(10)
        ->Unit(benchmark::kMillisecond);
}

BENCHMARK(selectByClick)->Apply(atBothSizes);
BENCHMARK(selectEverything)->Apply(atBothSizes);
BENCHMARK(dragAHundred)->Apply(atBothSizes);
BENCHMARK(undoAMove)->Apply(atBothSizes);
BENCHMARK(undoADeletion)->Apply(atBothSizes);
BENCHMARK(filterTheOutliner)->Apply(atBothSizes);

} // namespace
} // namespace garrison
