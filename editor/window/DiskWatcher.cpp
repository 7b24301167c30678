#include "editor/window/DiskWatcher.h"

#include "core/files/Files.h"
#include "viewport/QtTypes.h"

#include <QDateTime>
#include <QFileInfo>

namespace garrison {

namespace {

std::pair<qint64, qint64> stampOf(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() ? std::pair(file.size(), file.lastModified().toMSecsSinceEpoch())
                         : std::pair<qint64, qint64>();
}

QStringList meshPathsOf(const Layout& layout)
{
    QStringList paths;
    for (const MeshSource& source : layout.level.files())
        paths << toQString(source.mesh);
    return paths;
}

} // namespace

DiskWatcher::DiskWatcher(Document& document)
    : m_document(document)
{
    // An exporter writes in bursts, and half a mesh is not worth reading.
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(300);
    connect(&m_quiet, &QTimer::timeout, this, &DiskWatcher::check);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, [this] { m_quiet.start(); });
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] { m_quiet.start(); });
    connect(&document, &Document::opened, this, [this] {
        m_stamps.clear();
        rememberLayout();
    });
    connect(&document, &Document::saved, this, &DiskWatcher::rememberLayout);
    connect(&document, &Document::changed, this, [this](const Change& change) {
        if (change.after.header)
            watch();
    });
}

QByteArray DiskWatcher::bytesOf(const QString& path)
{
    return QByteArray::fromStdString(readFile(path.toStdString()).value_or(""));
}

bool DiskWatcher::layoutDiffers() const
{
    const QByteArray bytes = bytesOf(m_document.path());
    return !bytes.isEmpty() && bytes != m_base;
}

void DiskWatcher::rememberLayout()
{
    m_base = bytesOf(m_document.path());
    watch();
}

void DiskWatcher::watch()
{
    QStringList files = meshPathsOf(m_document.layout()) << m_document.path();
    for (const IncludedFile& file : m_document.layout().includes)
        files << toQString(file.path);
    files.removeAll(QString());
    std::erase_if(m_stamps, [&](const auto& entry) { return !files.contains(entry.first); });

    // A file that is replaced, as a safe save does, drops off the watcher's list. Its folder does not.
    QStringList wanted;
    for (const QString& file : files) {
        m_stamps.try_emplace(file, stampOf(file));
        wanted << file << QFileInfo(file).path();
    }
    for (const QString& path : m_watcher.files() + m_watcher.directories()) {
        if (wanted.removeAll(path) == 0)
            m_watcher.removePath(path);
    }
    for (const QString& path : wanted) {
        if (QFileInfo::exists(path))
            m_watcher.addPath(path);
    }
}

void DiskWatcher::check()
{
    bool layout = false;
    bool mesh = false;
    bool includes = false;
    const QStringList meshes = meshPathsOf(m_document.layout());
    for (auto& [path, stamp] : m_stamps) {
        if (const Stamp now = stampOf(path); std::exchange(stamp, now) != now)
            (path == m_document.path() ? layout : (meshes.contains(path) ? mesh : includes)) = true;
    }
    watch();
    if (includes)
        emit includesChanged();
    if (mesh)
        emit meshChanged();
    if (layout && layoutDiffers())
        emit layoutChanged();
}

} // namespace garrison
