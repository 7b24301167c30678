#pragma once

#include "editor/document/Document.h"
#include "editor/window/DiskWatcher.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace garrison {

/// Keeps a copy of unsaved edits in the user's data folder, and finds the copies that a crash left there.
/// Each copy has a lock file, so that one editor never takes another's for abandoned.
class Recovery : public QObject {
    Q_OBJECT

public:
    struct Copy {
        QString file;
        QString original; ///< Empty for a layout that never had a file.
        QDateTime time;

        /// What DiskWatcher::base() was for these edits.
        QByteArray base() const;
    };

    Recovery(Document& document, const DiskWatcher& watcher);
    ~Recovery() override;

    /// Newest first.
    static std::vector<Copy> abandoned();
    static void discard(const QString& file);
    /// Writes the copy now, if there are unsaved edits, and waits. True if it did.
    bool autosave();

signals:
    void failed(const QString& message);

private:
    void startWriting();
    void forget();

    Document& m_document;
    const DiskWatcher& m_watcher;
    QString m_file;
    QLockFile m_lock;
    QTimer m_timer;
    Job m_writing;
    bool m_isWritten = false;
};

} // namespace garrison
