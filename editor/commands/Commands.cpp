#include "editor/commands/Commands.h"

#include "editor/commands/Manual.h"
#include "editor/workbench/Theme.h"

#include <QApplication>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QToolBar>

namespace garrison {

static void showControls(QWidget& parent)
{
    static constexpr std::pair<const char*, const char*> kControls[] = {
        {"Right button + W A S D Q E", "Fly. Shift is faster, and the wheel sets the speed."},
        {"Alt + left button", "Orbit"},
        {"Middle button", "Pan"},
        {"Wheel", "Zoom to the pointer"},
        {"Click, Shift + click, drag a box", "Select"},
        {"Drag an entity", "Slide it over the level"},
        {"Alt + drag the selection", "Duplicate it"},
        {"Arrow keys, Page Up, Page Down, Z, X", "Nudge or turn it. Shift takes bigger steps."},
        {"Drag a ring", "Change that range"},
        {"Double-click", "Go to an entity, or add or remove a route's point"},
        {"Right click", "End the tool, or open the menu"},
        {"Esc", "Cancel the drag, end the tool, or select nothing"},
    };
    QString table = "<table cellspacing=6>";
    for (const auto& [input, effect] : kControls)
        table += QString("<tr><td><nobr><b>%1</b></nobr></td><td><nobr>%2</nobr></td></tr>").arg(input, effect);
    QMessageBox::about(&parent, "Mouse and keys", table + "</table><p>The menus show every other shortcut.</p>");
}

QAction* addToggle(Editing& editing, Menu menu, const QString& text, const QString& iconName,
                   const QKeySequence& shortcut, bool& flag)
{
    const QString key = "toggles/" + text;
    flag = QSettings().value(key, flag).toBool();
    QAction* action = editing.workbench.addCommand(menu, text, iconName, shortcut, [&editing, &flag, key] {
        flag = !flag;
        QSettings().setValue(key, flag);
        emit editing.lookChanged();
    });
    action->setCheckable(true);
    action->setChecked(flag);
    action->setIconVisibleInMenu(false);
    return action;
}

void addCommands(Editing& editing, QObject& owner)
{
    Workbench& workbench = editing.workbench;
    QToolBar& tools = workbench.addTools("Tools");
    addEditCommands(editing, owner);
    addToolCommands(editing, owner, tools);
    addViewCommands(editing, owner, tools);
    workbench.addCommand(Menu::Help, "Manual", {}, {}, [&workbench] { showManual(workbench); });
    workbench.addCommand(Menu::Help, "Mouse and keys", {}, Qt::Key_F1,
                         [&workbench] { showControls(workbench.mainWindow()); });
    workbench.addCommand(Menu::Help, "About Garrison", {}, {}, [&workbench] {
        QMessageBox::about(&workbench.mainWindow(), "About Garrison",
                           QString("Garrison %1 places enemies in game levels and debugs their AI.")
                               .arg(QApplication::applicationVersion()));
    });
}

} // namespace garrison
