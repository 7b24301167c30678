#include "core/replay/explain/Wording.h"
#include "editor/play/Commands.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QToolBar>

#include <algorithm>

namespace garrison {

namespace {

void pauseAt(Session& session, int frame)
{
    session.pause();
    session.seek(frame);
}

void stepToThink(Session& session, int direction)
{
    const auto lastThink = [&] {
        const Body* enemy = session.run() ? session.run()->state().bodyOf(session.subject()) : nullptr;
        return enemy && enemy->role == Role::Enemy ? session.run()->state().mindOf(*enemy).lastThink : kNever;
    };
    session.pause();
    if (!session.run() || session.subject() == kNone)
        return session.workbench.showMessage("Play, and select an enemy, to step through its thinks.");
    const int start = session.frame();
    int found = kNever;
    if (direction < 0 && start > 0) {
        session.seek(start - 1);
        found = lastThink();
    }
    // Someone who has just spawned or woken may take up to a whole round to think.
    const int longestWait = 2 * session.run()->world().settings().thinkFrames;
    for (int frame = start + 1; direction > 0 && found < 0 && frame <= start + longestWait; ++frame) {
        session.seek(frame);
        found = lastThink() == frame ? frame : kNever;
    }
    session.seek(found < 0 ? start : found);
    if (found < 0)
        session.workbench.showMessage(direction < 0
                                          ? "The selection has not thought before this frame."
                                          : "The selection is not thinking: it is asleep, or no living enemy.");
}

void stepToBreak(Session& session, std::span<const Breakpoint> breakpoints, int direction, const QString& none)
{
    session.pause();
    const Timeline* run = session.run();
    if (!run)
        return session.seek(0);
    const int end = direction < 0 ? 0 : run->history().lastFrame();
    const auto found = run->frame() == end
        ? std::nullopt
        : findBreak(run->world(), run->history(), breakpoints, session.selection(), run->frame() + direction, end);
    session.workbench.showMessage(found ? toQString(plainText(run->world(), found->text)) : none);
    if (found)
        session.seek(found->frame);
}

void stepToEvent(Session& session, int direction)
{
    const Breakpoint any{.onlySelection = !session.selection().empty()};
    stepToBreak(session, {&any, 1}, direction,
                QString("%1 no %2 event so far.")
                    .arg(any.onlySelection ? "The selection has" : "There is", direction < 0 ? "earlier" : "later"));
}

void addSpeeds(Session& session, QToolBar& tools)
{
    auto* speeds = new QComboBox;
    speeds->setObjectName("speed");
    speeds->setToolTip("Speed");
    speeds->setFocusPolicy(Qt::NoFocus);
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0})
        speeds->addItem(QString("%1×").arg(speed), speed);
    speeds->setCurrentText("1×");
    QObject::connect(speeds, &QComboBox::currentIndexChanged, &session,
                     [&session, speeds] { session.setSpeed(speeds->currentData().toDouble()); });
    tools.addWidget(speeds);
    const auto shift = [speeds](int by) {
        return
            [speeds, by] { speeds->setCurrentIndex(std::clamp(speeds->currentIndex() + by, 0, speeds->count() - 1)); };
    };
    session.workbench.addCommand(Menu::Simulate, "Slower", {}, Qt::Key_U, shift(-1));
    session.workbench.addCommand(Menu::Simulate, "Faster", {}, Qt::Key_I, shift(1));
}

void addScenarioBox(Session& session, QToolBar& tools)
{
    auto* box = new QComboBox;
    box->setObjectName("scenario");
    box->setFocusPolicy(Qt::NoFocus);
    box->setFixedWidth(236);
    box->setMaxVisibleItems(24);
    box->view()->setMinimumWidth(260);
    tools.addWidget(box);
    const auto fill = [&session, box] {
        const QSignalBlocker quiet(box);
        const Playlist& playlist = session.playlist();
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
    QObject::connect(&session, &Session::playlistChanged, box, fill);
    QObject::connect(box, &QComboBox::currentIndexChanged, &session, &Session::choose);
}

void addRunStatus(Session& session)
{
    auto* label = new QLabel;
    label->setObjectName("run status");
    label->hide();
    session.workbench.addStatusWidget(label);
    QObject::connect(&session, &Session::changed, label, [&session, label] {
        label->setVisible(session.run() != nullptr);
        if (!session.run())
            return;
        const FrameSample& sample = session.run()->history().samples()[session.frame()];
        label->setText(toQString(fmt::format("frame {} · {} live, {} queued · AI {:.3f} ms", session.frame(),
                                             sample.live, sample.queued, sample.totalMs())));
        // Growing only, so that its neighbours do not jitter.
        label->setMinimumWidth(std::max(label->minimumWidth(), label->sizeHint().width()));
    });
}

} // namespace

void addTransport(Session& session, QToolBar& tools)
{
    const auto add = [&](const QString& text, const QString& icon, const QKeySequence& keys,
                         std::function<void()> run) {
        return session.workbench.addCommand(Menu::Simulate, text, icon, keys, std::move(run));
    };
    QMenu& menu = session.workbench.menu(Menu::Simulate);
    QAction* play =
        add("Play", "play", Qt::Key_Space, [&session] { session.isPlaying() ? session.pause() : session.play(); });
    QAction* stop = add("Stop", "stop", Qt::SHIFT | Qt::Key_Space, [&session] { session.stop(); });
    QAction* rewind = add("Back to the start", "rewind", Qt::Key_Home, [&session] { session.seek(0); });
    addSpeeds(session, tools);
    menu.addSeparator();
    QAction* forwards =
        add("Next frame", "step_forward", Qt::Key_Period, [&session] { pauseAt(session, session.frame() + 1); });
    QAction* backwards =
        add("Previous frame", "step_back", Qt::Key_Comma, [&session] { pauseAt(session, session.frame() - 1); });
    add("Next think", {}, Qt::Key_Greater, [&session] { stepToThink(session, 1); });
    add("Previous think", {}, Qt::Key_Less, [&session] { stepToThink(session, -1); });
    add("Next event", {}, Qt::CTRL | Qt::Key_Period, [&session] { stepToEvent(session, 1); });
    add("Previous event", {}, Qt::CTRL | Qt::Key_Comma, [&session] { stepToEvent(session, -1); });
    QAction* differs = add("Go to the first difference", {}, {}, [&session] {
        if (const std::optional<int> frame = session.firstDifference())
            pauseAt(session, *frame);
        else
            session.workbench.showMessage("No frame differs from the run before the last edit or branch.");
    });
    QAction* forget = add("Forget the last run", {}, {}, [&session] { session.forgetLastRun(); });
    menu.addSeparator();

    tools.insertActions(tools.actions().back(), {rewind, backwards, play, forwards, stop});
    addScenarioBox(session, tools);
    addRunStatus(session);
    QObject::connect(&session, &Session::changed, play, [&session, play, stop, differs, forget] {
        for (QAction* action : {stop, differs, forget})
            action->setEnabled(session.isStarted());
        const QString text = session.isPlaying() ? "Pause" : "Play";
        if (play->text() == text)
            return;
        play->setText(text);
        play->setToolTip(text + " (Space)");
        play->setIcon(themeIcon(text.toLower()));
    });
}

QMenu& addBreakpoints(Session& session)
{
    QMenu& menu = *session.workbench.menu(Menu::Simulate).addMenu("Pause on");
    QAction* onlySelection = menu.addAction("Only for the selection");
    onlySelection->setCheckable(true);
    QObject::connect(onlySelection, &QAction::toggled, &session, [&session](bool isOn) {
        for (Breakpoint& breakpoint : session.breakpoints)
            breakpoint.onlySelection = isOn;
    });
    const auto offer = [&](const QString& text, Breakpoint breakpoint) {
        QAction* action = menu.addAction(text);
        action->setCheckable(true);
        QObject::connect(action, &QAction::toggled, &session, [&session, onlySelection, breakpoint](bool isOn) mutable {
            breakpoint.onlySelection = onlySelection->isChecked();
            std::erase(session.breakpoints, breakpoint);
            if (isOn)
                session.breakpoints.push_back(breakpoint);
            emit session.changed();
        });
    };
    menu.addSeparator();
    offer("The live count passing the budget", {Breakpoint::Condition::OverBudget});
    offer("An enemy getting stuck", {Breakpoint::Condition::Stuck});
    offer(QString("Spawns that cost over %1 ms").arg(kSpawnCostLimitMs), {Breakpoint::Condition::CostlySpawns});
    menu.addSeparator();
    offer("Any event", {});
    for (std::size_t kind = 0; kind < choicesOf(EventKind()).size(); ++kind)
        offer(titleOf(choicesOf(EventKind())[kind]), {.event = static_cast<EventKind>(kind)});

    const auto stepper = [&session](int direction) {
        return [&session, direction] {
            stepToBreak(session, session.breakpoints, direction,
                        session.breakpoints.empty() ? "Choose what to pause on first, in Simulate > Pause on."
                                                    : "No breakpoint is met that way in the run so far.");
        };
    };
    session.workbench.addCommand(Menu::Simulate, "Next breakpoint", {}, Qt::Key_F9, stepper(1));
    session.workbench.addCommand(Menu::Simulate, "Previous breakpoint", {}, Qt::SHIFT | Qt::Key_F9, stepper(-1));
    session.workbench.menu(Menu::Simulate).addSeparator();
    return menu;
}

} // namespace garrison
