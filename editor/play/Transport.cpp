#include "core/replay/explain/Wording.h"
#include "editor/play/Commands.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QStylePainter>
#include <QToolBar>

#include <algorithm>

namespace garrison {

namespace {

void pauseAt(Playback& playback, int frame)
{
    playback.pause();
    playback.seek(frame);
}

void stepToThink(Playback& playback, int direction)
{
    const auto lastThink = [&] {
        const Body* enemy = playback.run() ? playback.run()->state().bodyOf(playback.subject()) : nullptr;
        return enemy && enemy->role == Role::Enemy ? playback.run()->state().mindOf(*enemy).lastThink : kNever;
    };
    playback.pause();
    if (!playback.run() || playback.subject() == kNone)
        return playback.workbench.showMessage("Play, and select an enemy, to step through its thinks.");
    const int start = playback.frame();
    int found = kNever;
    if (direction < 0 && start > playback.run()->firstFrame()) {
        playback.seek(start - 1);
        found = lastThink();
    }
    // Someone who has just spawned or woken may take up to a whole round to think.
    const int longestWait = 2 * playback.run()->world().settings().thinkFrames;
    for (int frame = start + 1; direction > 0 && found < 0 && frame <= start + longestWait; ++frame) {
        playback.seek(frame);
        found = lastThink() == frame ? frame : kNever;
    }
    playback.seek(found < 0 ? start : found);
    if (found < 0)
        playback.workbench.showMessage(direction < 0
                                           ? "The selection has not thought before this frame."
                                           : "The selection is not thinking: it is asleep, or no living enemy.");
}

void stepToBreak(Playback& playback, std::span<const Breakpoint> breakpoints, int direction, const QString& none)
{
    playback.pause();
    const Timeline* run = playback.run();
    if (!run)
        return playback.seek(0);
    const int end = direction < 0 ? run->firstFrame() : run->history().lastFrame();
    const auto found = run->frame() == end
        ? std::nullopt
        : findBreak(run->world(), run->history(), breakpoints, playback.selection(), run->frame() + direction, end);
    playback.workbench.showMessage(found ? toQString(plainText(run->world(), found->text)) : none);
    if (found)
        playback.seek(found->frame);
}

void stepToEvent(Playback& playback, int direction)
{
    const Breakpoint any{.onlySelection = !playback.selection().empty()};
    stepToBreak(playback, {&any, 1}, direction,
                QString("%1 no %2 event so far.")
                    .arg(any.onlySelection ? "The selection has" : "There is", direction < 0 ? "earlier" : "later"));
}

void addSpeeds(Playback& playback, QToolBar& tools)
{
    auto* speeds = new QComboBox;
    speeds->setObjectName("speed");
    speeds->setToolTip("Speed");
    speeds->setFocusPolicy(Qt::NoFocus);
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0})
        speeds->addItem(QString("%1×").arg(speed), speed);
    speeds->setCurrentText("1×");
    QObject::connect(speeds, &QComboBox::currentIndexChanged, &playback,
                     [&playback, speeds] { playback.setSpeed(speeds->currentData().toDouble()); });
    tools.addWidget(speeds);
    const auto shift = [speeds](int by) {
        return
            [speeds, by] { speeds->setCurrentIndex(std::clamp(speeds->currentIndex() + by, 0, speeds->count() - 1)); };
    };
    playback.workbench.addCommand(Menu::Simulate, "Slower", {}, Qt::Key_U, shift(-1));
    playback.workbench.addCommand(Menu::Simulate, "Faster", {}, Qt::Key_I, shift(1));
}

/// Ends a title that is too long with an ellipsis, instead of half a letter.
class ElidingBox : public QComboBox {
    void paintEvent(QPaintEvent*) override
    {
        QStylePainter painter(this);
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const QRect room = style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, this);
        option.currentText = fontMetrics().elidedText(option.currentText, Qt::ElideRight, room.width() - 2);
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

void addScenarioBox(Playback& playback, QToolBar& tools)
{
    auto* box = new ElidingBox;
    box->setObjectName("scenario");
    box->setFocusPolicy(Qt::NoFocus);
    box->setFixedWidth(150);
    box->setMaxVisibleItems(24);
    box->view()->setMinimumWidth(260);
    tools.addWidget(box);
    const auto fill = [&playback, box] {
        const QSignalBlocker quiet(box);
        const Playlist& playlist = playback.playlist();
        if (const QStringList titles = playlist.titles(); titles != box->property("titles").toStringList()) {
            box->setProperty("titles", titles);
            box->clear();
            box->addItems(titles);
        }
        box->setCurrentIndex(playlist.chosen());
        box->setToolTip(
            plainTip(("Scenario: " + box->currentText() + '\n' + toQString(playlist.scenario().note)).trimmed()));
    };
    fill();
    QObject::connect(&playback, &Playback::playlistChanged, box, fill);
    QObject::connect(box, &QComboBox::currentIndexChanged, &playback, &Playback::choose);
}

void addRunStatus(Playback& playback)
{
    auto* label = new QLabel;
    label->setObjectName("run status");
    label->hide();
    playback.workbench.addStatusWidget(label);
    QObject::connect(&playback, &Playback::changed, label, [&playback, label] {
        label->setVisible(playback.run() != nullptr);
        if (!playback.run())
            return;
        const FrameSample& sample = playback.run()->history().sampleOf(playback.frame());
        label->setText(toQString(fmt::format("frame {} · {} live, {} queued · AI {:.3f} ms", playback.frame(),
                                             sample.live, sample.queued, sample.totalMs())));
        // Growing only, so that its neighbours do not jitter.
        label->setMinimumWidth(std::max(label->minimumWidth(), label->sizeHint().width()));
    });
}

} // namespace

void addTransport(Playback& playback, QToolBar& tools)
{
    const auto add = [&](const QString& text, const QString& icon, const QKeySequence& keys,
                         std::function<void()> run) {
        return playback.workbench.addCommand(Menu::Simulate, text, icon, keys, std::move(run));
    };
    QMenu& menu = playback.workbench.menu(Menu::Simulate);
    QAction* play =
        add("Play", "play", Qt::Key_Space, [&playback] { playback.isPlaying() ? playback.pause() : playback.play(); });
    QAction* stop = add("Stop", "stop", Qt::SHIFT | Qt::Key_Space, [&playback] { playback.stop(); });
    QAction* rewind = add("Back to the start", "rewind", Qt::Key_Home, [&playback] { playback.seek(0); });
    addSpeeds(playback, tools);
    menu.addSeparator();
    QAction* forwards =
        add("Next frame", "step_forward", Qt::Key_Period, [&playback] { pauseAt(playback, playback.frame() + 1); });
    QAction* backwards =
        add("Previous frame", "step_back", Qt::Key_Comma, [&playback] { pauseAt(playback, playback.frame() - 1); });
    add("Next think", {}, Qt::Key_Greater, [&playback] { stepToThink(playback, 1); });
    add("Previous think", {}, Qt::Key_Less, [&playback] { stepToThink(playback, -1); });
    add("Next event", {}, Qt::CTRL | Qt::Key_Period, [&playback] { stepToEvent(playback, 1); });
    add("Previous event", {}, Qt::CTRL | Qt::Key_Comma, [&playback] { stepToEvent(playback, -1); });
    QAction* differs = add("Go to the first difference", {}, {}, [&playback] {
        if (const std::optional<int> frame = playback.firstDifference())
            pauseAt(playback, *frame);
        else
            playback.workbench.showMessage("No frame differs from the run before the last edit or branch.");
    });
    QAction* forget = add("Forget the last run", {}, {}, [&playback] { playback.forgetLastRun(); });
    menu.addSeparator();

    tools.insertActions(tools.actions().back(), {rewind, backwards, play, forwards, stop});
    addScenarioBox(playback, tools);
    addRunStatus(playback);
    QObject::connect(&playback, &Playback::changed, play, [&playback, play, stop, differs, forget] {
        for (QAction* action : {stop, differs, forget})
            action->setEnabled(playback.isStarted());
        const QString text = playback.isPlaying() ? "Pause" : "Play";
        if (play->text() == text)
            return;
        play->setText(text);
        play->setToolTip(text + " (Space)");
        play->setIcon(themeIcon(text.toLower()));
    });
}

void addBreakpointSteps(Playback& playback)
{
    const auto stepper = [&playback](int direction) {
        return [&playback, direction] {
            stepToBreak(playback, playback.breakpoints, direction,
                        playback.breakpoints.empty() ? "Choose what to pause on first, in Simulate > Pause on."
                                                     : "No breakpoint is met that way in the run so far.");
        };
    };
    playback.workbench.addCommand(Menu::Simulate, "Next breakpoint", {}, Qt::Key_F9, stepper(1));
    playback.workbench.addCommand(Menu::Simulate, "Previous breakpoint", {}, Qt::SHIFT | Qt::Key_F9, stepper(-1));
    playback.workbench.menu(Menu::Simulate).addSeparator();
}

} // namespace garrison
