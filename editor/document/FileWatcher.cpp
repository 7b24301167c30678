#include "editor/document/FileWatcher.h"

#include <QDateTime>
#include <QFileInfo>

#include <utility>

namespace garrison {

FileWatcher::FileWatcher()
{
    // An exporter writes in bursts, and half a mesh is not worth reading.
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(300);
    connect(&m_quiet, &QTimer::timeout, this, &FileWatcher::check);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] { m_quiet.start(); });
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] { m_quiet.start(); });
}

FileWatcher::Stamp FileWatcher::stampOf(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() ? Stamp(file.size(), file.lastModified().toMSecsSinceEpoch()) : Stamp();
}

void FileWatcher::watch(const QStringList& files)
{
    std::erase_if(m_stamps, [&](const auto& entry) { return !files.contains(entry.first); });
    for (const QString& file : files) {
        if (!file.isEmpty())
            m_stamps.try_emplace(file, stampOf(file));
    }
    listen();
}

void FileWatcher::listen()
{
    // A file that is replaced, as a safe save does, drops off the watcher's list. Its folder does not.
    QStringList wanted;
    for (const auto& [file, stamp] : m_stamps)
        wanted << file << QFileInfo(file).path();
    wanted.removeDuplicates();
    for (const QString& path : m_watcher.files() + m_watcher.directories()) {
        if (wanted.removeAll(path) == 0)
            m_watcher.removePath(path);
    }
    for (const QString& path : wanted) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

void FileWatcher::check()
{
    QStringList files;
    for (auto& [path, stamp] : m_stamps) {
        if (const Stamp now = stampOf(path); std::exchange(stamp, now) != now)
            files << path;
    }
    listen();
    if (!files.empty())
        emit changed(files);
}

} // namespace garrison
