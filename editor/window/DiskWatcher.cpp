#include "editor/window/DiskWatcher.h"

#include "core/files/Files.h"
#include "viewport/QtTypes.h"

namespace garrison {

namespace {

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
    connect(&m_files, &FileWatcher::changed, this, &DiskWatcher::check);
    connect(&document, &Document::opened, this, [this] {
        m_files.watch({});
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
    m_files.watch(files);
}

void DiskWatcher::check(const QStringList& changed)
{
    bool layout = false;
    bool mesh = false;
    bool includes = false;
    const QStringList meshes = meshPathsOf(m_document.layout());
    for (const QString& path : changed)
        (path == m_document.path() ? layout : (meshes.contains(path) ? mesh : includes)) = true;
    if (includes)
        emit includesChanged();
    if (mesh)
        emit meshChanged();
    if (layout && layoutDiffers())
        emit layoutChanged();
}

} // namespace garrison
