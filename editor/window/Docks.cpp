#include "editor/window/Docks.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>
#include <QTabBar>
#include <QTimer>
#include <QVBoxLayout>

#include <algorithm>
#include <map>
#include <utility>

namespace garrison {

static Qt::DockWidgetArea dockAreaOf(Dock where)
{
    if (where == Dock::Bottom)
        return Qt::BottomDockWidgetArea;
    return where <= Dock::LeftLower ? Qt::LeftDockWidgetArea : Qt::RightDockWidgetArea;
}

Docks::Docks(QMainWindow& window)
    : m_window(window)
{
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks | QMainWindow::GroupedDragging);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    // The inspector and the outliner need the height more than the timeline needs the width.
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
}

QDockWidget& Docks::add(Dock where, const QString& title, QWidget* content, int order)
{
    auto* backing = new QWidget;
    backing->setProperty("role", "panel");
    auto* column = new QVBoxLayout(backing);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(content);
    // Otherwise the widest of these tabs, in front or not, would take its room from the inspector.
    if (where == Dock::Bottom)
        backing->setMinimumWidth(480);

    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(title);
    dock->setWidget(backing);
    dock->hide();
    const auto retitle = [this] { QTimer::singleShot(0, &m_window, [this] { showTitlesWhereNeeded(); }); };
    QObject::connect(dock, &QDockWidget::dockLocationChanged, &m_window, retitle);
    QObject::connect(dock, &QDockWidget::topLevelChanged, &m_window, retitle);
    QObject::connect(dock->toggleViewAction(), &QAction::toggled, &m_window, retitle);
    const auto place = [](const Panel& panel) { return std::pair(panel.where, panel.order); };
    m_panels.insert(std::ranges::upper_bound(m_panels, std::pair(where, order), {}, place), {where, order, dock});
    return *dock;
}

void Docks::showTitlesWhereNeeded()
{
    // A tab already names its panel, and can be dragged in place of the title bar.
    for (const Panel& panel : m_panels) {
        const bool isTab = !panel.dock->isFloating()
            && std::ranges::any_of(m_window.tabifiedDockWidgets(panel.dock),
                                   [](const QDockWidget* other) { return other->toggleViewAction()->isChecked(); });
        QWidget* blank = panel.dock->titleBarWidget();
        if (isTab == (blank != nullptr))
            continue;
        panel.dock->setTitleBarWidget(isTab ? new QWidget : nullptr);
        delete blank;
    }
    for (QTabBar* tabs : m_window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
        tabs->setExpanding(false);
        tabs->setElideMode(Qt::ElideNone);
    }
}

void Docks::raise(const QString& title)
{
    for (const Panel& panel : m_panels) {
        if (panel.dock->objectName() == title) {
            panel.dock->show();
            panel.dock->raise();
        }
    }
}

void Docks::fillMenu(QMenu& menu)
{
    for (const Panel& panel : m_panels)
        menu.addAction(panel.dock->toggleViewAction());
    menu.addSeparator();
    menu.addAction("Hide or show them all", Qt::CTRL | Qt::Key_Space, &m_window, [this] { toggleAll(); });
    menu.addAction("Reset the panels", [this] { reset(); });
}

void Docks::toggleAll()
{
    if (!m_beforeHiding.isEmpty()) {
        m_window.restoreState(std::exchange(m_beforeHiding, {}));
        return;
    }
    m_beforeHiding = m_window.saveState();
    for (const Panel& panel : m_panels)
        panel.dock->hide();
}

void Docks::reset()
{
    m_beforeHiding.clear();
    std::map<Dock, QDockWidget*> firsts;
    for (const Panel& panel : m_panels) {
        panel.dock->setFloating(false);
        m_window.addDockWidget(dockAreaOf(panel.where), panel.dock);
        if (const auto [first, isNew] = firsts.try_emplace(panel.where, panel.dock); !isNew)
            m_window.tabifyDockWidget(first->second, panel.dock);
        panel.dock->show();
    }
    showTitlesWhereNeeded();

    const int width = m_window.width();
    const int height = m_window.height();
    for (const auto& [where, dock] : firsts) {
        dock->raise();
        if (where != Dock::Bottom)
            m_window.resizeDocks(
                {dock}, {where <= Dock::LeftLower ? std::max(256, width / 7) : std::max(360, width * 22 / 100)},
                Qt::Horizontal);
        constexpr int kPaletteHeight = 520;
        const int palette = std::min(height * 58 / 100, kPaletteHeight);
        const int heights[] = {palette, height - palette, height * 66 / 100, height * 34 / 100, height * 23 / 100};
        m_window.resizeDocks({dock}, {heights[static_cast<int>(where)]}, Qt::Vertical);
    }
}

void Docks::restore()
{
    reset();
    m_window.restoreState(QSettings().value("panels").toByteArray());
    showTitlesWhereNeeded();
}

void Docks::save() const
{
    QSettings().setValue("panels", m_beforeHiding.isEmpty() ? m_window.saveState() : m_beforeHiding);
}

} // namespace garrison
