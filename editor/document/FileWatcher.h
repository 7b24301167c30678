#pragma once

#include <QFileSystemWatcher>
#include <QStringList>
#include <QTimer>

#include <map>

namespace garrison {

/// Notices when files are written, replaced, made or deleted.
class FileWatcher : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// In place of those before. A file that is in both lists is still compared with how it last was.
    void watch(const QStringList& files);

signals:
    /// Once the writing has stopped.
    void changed(const QStringList& files);

private:
    using Stamp = std::pair<qint64, qint64>; ///< Size and time.

    static Stamp stampOf(const QString& path);
    void listen();
    void check();

    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
    std::map<QString, Stamp> m_stamps;
};

} // namespace garrison
