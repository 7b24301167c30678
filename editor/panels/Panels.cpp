#include "editor/panels/Panels.h"

#include "editor/definitions/DefinitionsDialog.h"
#include "editor/tools/Catalogue.h"

#include <QLineEdit>

namespace garrison {

void addPanels(Editing& editing)
{
    Workbench& workbench = editing.workbench;
    QWidget* outliner = makeOutliner(editing);
    workbench.addPanel(Dock::LeftUpper, "Palette", makePalette(editing));
    workbench.addPanel(Dock::LeftLower, "Outliner", outliner);
    workbench.addPanel(Dock::RightUpper, "Inspector", makeInspector(editing));
    workbench.addPanel(Dock::Bottom, "Problems", makeProblemsPanel(editing), 50);
    workbench.addPanel(Dock::Bottom, "Wiring", makeWiringPanel(editing), 60);

    workbench.addCommand(Menu::Edit, "Find", "search", QKeySequence::Find, [&workbench, outliner] {
        workbench.showPanel("Outliner");
        outliner->findChild<QLineEdit*>("search")->selectAll();
        outliner->findChild<QLineEdit*>("search")->setFocus();
    });
    workbench.addCommand(Menu::Edit, "Enemy types…", "placer", Qt::CTRL | Qt::Key_T,
                         [&editing] { showEnemyType(editing); });
    workbench.addCommand(Menu::Edit, "New enemy, like this one", "copy", {},
                         [&editing] { showNewEnemyLike(editing, defaultEnemy(editing.document)); });
    workbench.addCommand(Menu::Edit, "Layout settings…", "settings", Qt::CTRL | Qt::SHIFT | Qt::Key_T,
                         [&editing] { showLayoutSettings(editing); });
}

} // namespace garrison
