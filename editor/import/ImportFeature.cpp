#include "core/ai/World.h"
#include "editor/document/Document.h"
#include "editor/import/ImportDialog.h"
#include "editor/import/LevelForm.h"
#include "editor/import/LevelPreview.h"
#include "editor/import/MissingFileNotice.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Feature.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QAction>
#include <QMainWindow>
#include <QPointer>
#include <QSettings>

#include <utility>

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
        for (const auto signal : {&Document::worldChanged, &Document::buildErrorChanged})
            connect(&workbench.document(), signal, this, &ImportFeature::offerDialogIfUnwalkable);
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
    void offerDialogIfUnwalkable()
    {
        const Document& document = m_workbench.document();
        const Banners::Choice choice{"Level mesh…", [this] { openDialog({}); }};
        if (const std::string& code = document.buildFailure().code; code == "bake-bounds" || code == "level-size")
            m_workbench.banners().post("build", theme::kBad, document.buildError(), {choice});

        const std::string why = document.world() ? document.world()->navGraphs[0]->mesh().whyEmpty() : "";
        if (std::exchange(m_whyEmpty, why) == why)
            return;
        if (why.empty())
            m_workbench.banners().dismiss("unwalkable");
        else
            m_workbench.banners().post("unwalkable", theme::kWarning, "Nothing can be walked on. " + toQString(why),
                                       {choice});
    }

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
    std::string m_whyEmpty; ///< So that a dismissed banner does not come back after each edit.
};

GARRISON_FEATURE(ImportFeature, 10);

} // namespace garrison
