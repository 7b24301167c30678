#include "editor/document/Document.h"
#include "editor/import/ImportDialog.h"
#include "editor/import/LevelForm.h"
#include "editor/import/LevelPreview.h"
#include "editor/import/MissingFileNotice.h"
#include "editor/workbench/Feature.h"

#include <QAction>
#include <QMainWindow>
#include <QPointer>
#include <QSettings>

namespace garrison {

/// File > Import a level and File > Level mesh.
class ImportFeature : public Feature {
public:
    explicit ImportFeature(Workbench& workbench)
        : m_workbench(workbench)
        , m_missingFiles(workbench)
    {
        workbench.addCommand(Menu::Import, "Import a level…", "import", Qt::CTRL | Qt::Key_I,
                             [this] { ImportFeature::importLevel({}); });
        QAction* change = workbench.addCommand(Menu::Import, "Level mesh…", "navmesh", {}, [this] { openDialog({}); });
        change->setEnabled(false);
        connect(&workbench.document(), &Document::opened, change, [change] { change->setEnabled(true); });
    }

    bool importLevel(const QString& path) override
    {
        const QString chosen = path.isEmpty()
            ? chooseMeshFile(&m_workbench.mainWindow(), "Import a level", QSettings().value("last mesh").toString())
            : path;
        if (!chosen.isEmpty()) {
            QSettings().setValue("last mesh", chosen);
            openDialog(chosen);
        }
        return true;
    }

    void redraw() override
    {
        if (m_dialog)
            m_dialog->preview().drawPerson();
    }

private:
    void openDialog(const QString& path)
    {
        m_dialog = new ImportDialog(m_workbench, path);
        m_dialog->setAttribute(Qt::WA_DeleteOnClose);
        m_dialog->setModal(true);
        m_dialog->show();
    }

    Workbench& m_workbench;
    MissingFileNotice m_missingFiles;
    QPointer<ImportDialog> m_dialog;
};

GARRISON_FEATURE(ImportFeature, 10);

} // namespace garrison
