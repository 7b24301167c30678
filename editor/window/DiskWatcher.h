#pragma once

#include "editor/document/Document.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <map>

namespace garrison {

/// Notices when a layout's file, its included files or its meshes change on disk.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    explicit DiskWatcher(Document& document);

    /// Whether the layout's file now holds other bytes than when it was opened or saved.
    bool layoutDiffers() const;

signals:
    void layoutChanged();
    void includesChanged();
    void meshChanged();

private:
    using Stamp = std::pair<qint64, qint64>; ///< Size and time.

    void rememberLayout();
    void watch();
    void check();

    Document& m_document;
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
    std::map<QString, Stamp> m_stamps;
    std::optional<std::uint64_t> m_layoutHash;
};

} // namespace garrison
