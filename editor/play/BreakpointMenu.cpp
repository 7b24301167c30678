#include "editor/play/BreakpointMenu.h"

#include "editor/play/BreakpointDialog.h"
#include "editor/play/Cast.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QMainWindow>

#include <algorithm>

namespace garrison {

static QString groupOf(EventKind kind)
{
    using enum EventKind;
    const auto isAmong = [kind](std::initializer_list<EventKind> kinds) { return std::ranges::count(kinds, kind) > 0; };
    if (isAmong({SpawnRequested, SpawnDropped, SpawnFailed, Spawned, Despawned, Respawned, Added, Removed}))
        return "Spawning";
    if (isAmong({Ability, Landed, Struck, Missed, Interrupted, Damaged, Healed, Staggered, Threshold, Died}))
        return "Fighting";
    return isAmong({TargetChanged, Moved, MarkupChosen, Suspicious, Searching, GaveUp, Arrived}) ? "Deciding"
                                                                                                 : "Wiring";
}

BreakpointMenu::BreakpointMenu(Playback& playback)
    : QMenu("Pause on", &playback.workbench.menu(Menu::Simulate))
    , m_playback(playback)
    , m_onlySelection(addAction("Only for the selection"))
{
    playback.workbench.menu(Menu::Simulate).addMenu(this);
    m_onlySelection->setCheckable(true);
    connect(m_onlySelection, &QAction::toggled, &playback, [this] { apply(); });
    addSeparator();
    offer(*this, "The live count passing the budget", {Breakpoint::Condition::OverBudget});
    offer(*this, "An enemy getting stuck", {Breakpoint::Condition::Stuck});
    offer(*this, QString("Spawns that cost over %1 ms").arg(kSpawnCostLimitMs), {Breakpoint::Condition::CostlySpawns});
    addSeparator();
    offer(*this, "Any event", {});
    std::map<QString, QMenu*> groups;
    for (std::size_t index = 0; index < choicesOf(EventKind()).size(); ++index) {
        const auto kind = static_cast<EventKind>(index);
        QMenu*& group = groups[groupOf(kind)];
        group = group ? group : addMenu(groupOf(kind));
        offer(*group, titleOf(nameOf(kind)), {.event = kind});
    }
    addSeparator();
    addAction("An event with certain fields…", &playback, [this] { ask({}); });
}

void BreakpointMenu::ask(const Breakpoint& offered)
{
    const Timeline* timeline = m_playback.timeline();
    if (!timeline)
        return m_playback.workbench.showMessage("Open a layout first.");
    const auto wanted = askForBreakpoint(m_playback.workbench.mainWindow(), lastingWorldOf(*timeline), offered);
    if (!wanted)
        return;
    const auto known = std::ranges::find(m_offers, *wanted, &std::pair<QAction*, Breakpoint>::second);
    const QString text = toQString(describeBreakpoint(*wanted)).replace('&', "&&");
    (known == m_offers.end() ? offer(*this, text, *wanted) : known->first)->setChecked(true);
}

QAction* BreakpointMenu::offer(QMenu& menu, const QString& text, const Breakpoint& breakpoint)
{
    QAction* action = menu.addAction(text);
    action->setCheckable(true);
    connect(action, &QAction::toggled, &m_playback, [this] { apply(); });
    m_offers.emplace_back(action, breakpoint);
    return action;
}

void BreakpointMenu::apply()
{
    m_playback.breakpoints.clear();
    for (auto& [action, breakpoint] : m_offers) {
        if (action->isChecked())
            m_playback.breakpoints.emplace_back(breakpoint).onlySelection = m_onlySelection->isChecked();
    }
    // A group says so if it has a tick in it.
    for (QMenu* group : findChildren<QMenu*>())
        group->setIcon(std::ranges::any_of(group->actions(), &QAction::isChecked) ? themeIcon("pause") : QIcon());
    emit m_playback.changed();
}

} // namespace garrison
