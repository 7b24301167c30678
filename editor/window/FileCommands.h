#pragma once

#include "editor/window/DiskWatcher.h"
#include "editor/window/Recovery.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Feature.h"

namespace garrison {

/// Opens and saves the document, and sees to it that no work is lost on the way.
class FileCommands : public QObject {
    Q_OBJECT

public:
    /// `features` may be filled later.
    FileCommands(Workbench& workbench, const std::vector<std::unique_ptr<Feature>>& features);

    /// Asks nothing. A failure leaves the present layout open.
    Result<> load(const QString& path);
    /// Asks for a file if `path` is empty, offers to save, and shows any error.
    void open(QString path = {});
    bool save();
    bool saveAs();
    bool confirmDiscard();
    void offerRecovery();

    static QStringList recentFiles();
    DiskWatcher& watcher() { return m_watcher; }
    Recovery& recovery() { return m_recovery; }

private:
    bool write(const QString& path);
    bool saveOverChange();
    void finishEditing();
    void announceChange();
    void mergeChange();
    QStringList unsavedWork() const;
    void remember(const QString& path);
    void reloadIncludes();
    void recover(const Recovery::Copy& copy);

    Workbench& m_workbench;
    Document& m_document;
    Banners& m_banners;
    const std::vector<std::unique_ptr<Feature>>& m_features;
    DiskWatcher m_watcher;
    Recovery m_recovery;
};

} // namespace garrison
