#include "editor/commands/Commands.h"
#include "editor/tools/Catalogue.h"
#include "editor/tools/Handling.h"
#include "editor/tools/Tools.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QActionGroup>
#include <QInputDialog>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>
#include <QToolBar>

namespace garrison {

namespace {

/// The selected placer, the one about to be placed, or else one of the first enemy type.
Entity squadMember(const Editing& editing)
{
    const Document& document = editing.document;
    if (const Entity* current = document.current(); current && current->as<Placer>() && !editing.tool())
        return *current;
    const std::string held = editing.tool() ? editing.tool()->objectName().toStdString() : "";
    const auto& types = document.definitions().enemyTypes;
    return makePlacer(types.contains(held) ? held : defaultEnemy(document));
}

void addModes(Editing& editing, Handling& handling, QToolBar& tools)
{
    auto* group = new QActionGroup(&handling);
    group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    const auto add = [&](const QString& text, const QString& iconName, Qt::Key key, std::function<void()> run) {
        QAction* action = editing.workbench.addCommand(Menu::Place, text, iconName, key, std::move(run));
        action->setCheckable(true);
        tools.addAction(group->addAction(action));
    };
    const auto check = [&editing, &handling, group] {
        for (int index = 0; QAction * action : group->actions()) {
            const bool isMode = index++ == static_cast<int>(handling.mode());
            action->setChecked(editing.tool() ? action->text() == editing.tool()->objectName() : isMode);
        }
    };
    const auto enter = [&editing, &handling, check](GizmoMode mode) {
        return [&editing, &handling, check, mode] {
            handling.setMode(mode);
            editing.endTool();
            check();
        };
    };
    add("Select", "select", Qt::Key_Q, enter(GizmoMode::Select));
    add("Move", "move", Qt::Key_W, enter(GizmoMode::Move));
    add("Rotate", "rotate", Qt::Key_E, enter(GizmoMode::Rotate));
    add("Size", "size", Qt::Key_R, enter(GizmoMode::Size));
    tools.addSeparator();
    add("Link", "link", Qt::Key_L, [&editing] { editing.setTool(makeLinkTool(editing)); });
    add("Route", "route", Qt::Key_P, [&editing] { editing.setTool(makePathTool(editing, Kind::Route)); });
    add("Scatter", "scatter", Qt::Key_B,
        [&editing] { editing.setTool(makeScatterTool(editing, squadMember(editing))); });
    add("Ruler", "ruler", Qt::Key_M, [&editing] { editing.setTool(makeRulerTool(editing)); });
    QObject::connect(&editing, &Editing::toolChanged, group, check);
    check();
}

void addStepMenu(QMenu& parent, const QString& title, const QString& unit, std::initializer_list<double> steps,
                 double& value)
{
    QMenu* menu = parent.addMenu(title);
    auto* group = new QActionGroup(menu);
    const double stored = QSettings().value(title, value).toDouble();
    for (const double step : steps) {
        QAction* action = menu->addAction(QString::number(step) + unit, [&value, step, title] {
            value = step;
            QSettings().setValue(title, step);
        });
        group->addAction(action)->setCheckable(true);
        action->setChecked(step == stored);
        value = step == stored ? step : value;
    }
}

void addSnapping(Editing& editing, QToolBar& tools)
{
    Snapping& snapping = editing.snapping;
    tools.addAction(addToggle(editing, Menu::Place, "Snap to surfaces", "snap", {}, snapping.toSurface));
    tools.addAction(addToggle(editing, Menu::Place, "Snap to the navmesh", "navmesh", {}, snapping.toNavmesh));
    tools.addAction(addToggle(editing, Menu::Place, "Snap to the grid", "grid", Qt::Key_G, snapping.toGrid));
    tools.addAction(addToggle(editing, Menu::Place, "Snap angles", "angle", {}, snapping.toAngle));
    QMenu& menu = editing.workbench.menu(Menu::Place);
    addStepMenu(menu, "Grid size", " m", {0.1, 0.25, 0.5, 1, 2, 5}, snapping.grid);
    addStepMenu(menu, "Angle step", "°", {5, 15, 45, 90}, snapping.angle);
}

void addCatalogue(Editing& editing)
{
    QMenu& place = editing.workbench.menu(Menu::Place);
    for (const char* section : kCatalogueSections) {
        QMenu* menu = place.addMenu(section);
        QObject::connect(menu, &QMenu::aboutToShow, menu, [&editing, menu] {
            menu->clear();
            for (const CatalogueItem& item : catalogueOf(editing)) {
                if (item.section == menu->title())
                    menu->addAction(item.icon, QString(item.title).replace('&', "&&"),
                                    [&editing, item] { item.take(editing); });
            }
        });
    }
    editing.workbench.addCommand(Menu::Place, "Save the selection as a template…", "template", {}, [&editing] {
        if (!editing.document.current()) {
            editing.workbench.showMessage("Select the entities of the template first.");
            return;
        }
        const QString name =
            QInputDialog::getText(&editing.workbench.mainWindow(), "New template", "Its name in the palette:")
                .trimmed();
        if (!name.isEmpty())
            saveTemplate(editing.document, name.toStdString());
    });
}

} // namespace

void addToolCommands(Editing& editing, QObject& owner, QToolBar& tools)
{
    auto* handling = new Handling(editing);
    handling->setParent(&owner);
    QMenu& menu = editing.workbench.menu(Menu::Place);
    addCatalogue(editing);
    menu.addSeparator();
    addModes(editing, *handling, tools);
    menu.addSeparator();
    tools.addSeparator();
    addSnapping(editing, tools);
    tools.addSeparator();
}

} // namespace garrison
