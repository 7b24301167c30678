#include "editor/scene/Painting.h"

#include "core/files/Files.h"
#include "core/import/Paint.h"
#include "viewport/LevelPaint.h"
#include "viewport/QtTypes.h"

#include <QImage>

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

struct ReadPaint {
    std::shared_ptr<const LevelPaint> paint;
    QStringList unread; ///< Textures, by name.
    QStringList textureFiles;
    QStringList sideFiles;
};

/// The more there are, the smaller each is kept.
int textureSideFor(int count)
{
    constexpr qint64 kMostPixels = qint64{64} << 20;
    int side = 1024;
    while (side > 32 && qint64{side} * side * count > kMostPixels)
        side /= 2;
    return side;
}

QImage pictureOf(const FoundTexture& texture, int side)
{
    const QByteArray bytes =
        QByteArray::fromStdString(texture.path.empty() ? texture.bytes : readFile(texture.path).value_or(""));
    if (bytes.isEmpty())
        return {};
    // A TGA file does not say what it is, and Qt wants the footer that many programs leave out.
    QImage image = extensionOf(texture.path) == ".tga"
        ? QImage::fromData(bytes + QByteArray(8, 0) + "TRUEVISION-XFILE." + '\0', "tga")
        : QImage::fromData(bytes);
    if (image.isNull())
        return image;
    // Alpha is often a mask for something else, and scaling would blacken what it hides.
    image.convertTo(QImage::Format_RGB32);
    return image.scaled(image.size().boundedTo({side, side}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

Result<ReadPaint> readPaint(const LevelSource& source, const Mesh& mesh, const Progress& progress)
{
    auto found = loadPaint(source, progress);
    if (!found)
        return fail(found.error());
    ReadPaint read;
    for (const std::string& path : found->sideFiles)
        read.sideFiles << toQString(path);
    // The file has changed since the level was read, and another level is on its way.
    if (found->vertexCount != mesh.vertices.count() || found->mesh.parts.count() != mesh.parts.count())
        return read;
    LevelPaint paint{std::move(found->mesh), {}};
    for (const FoundTexture& texture : found->textures) {
        if (progress.isCancelled())
            return cancelled();
        paint.textures.push_back(pictureOf(texture, textureSideFor(found->textures.count())));
        read.textureFiles << toQString(texture.path);
        if (paint.textures.back().isNull())
            read.unread << toQString(texture.name);
    }
    read.unread.removeDuplicates();
    if (paint.showsAnything())
        read.paint = std::make_shared<const LevelPaint>(std::move(paint));
    return read;
}

QString unreadText(const QStringList& names)
{
    constexpr qsizetype kMostNamed = 3;
    const QString more = names.size() > kMostNamed ? QString(" and %1 more").arg(names.size() - kMostNamed) : "";
    return "Drawn without textures that are missing or cannot be read: " + names.mid(0, kMostNamed).join(", ") + more;
}

} // namespace

Painting::Painting(Editing& editing)
    : m_editing(editing)
    , m_job(editing.document.jobs())
{
    connect(&editing.document, &Document::opened, this, [this] {
        m_textureFiles.watch({});
        m_sideFiles.watch({});
    });
    connect(&editing.document, &Document::levelChanged, this, &Painting::read);
    connect(&editing, &Editing::lookChanged, this, &Painting::show, Qt::QueuedConnection);
    connect(&m_textureFiles, &FileWatcher::changed, this, &Painting::read);
    connect(&m_sideFiles, &FileWatcher::changed, this, &Painting::sideFileChanged);
}

void Painting::read()
{
    if (std::exchange(m_level, m_editing.document.level()) != m_editing.document.level())
        m_paint = nullptr;
    if (!m_level)
        return m_job.drop();
    const auto work = [source = m_editing.document.layout().level, level = m_level](const Progress& progress) {
        return readPaint(source, level->mesh, progress);
    };
    m_job.run({}, work, [this](const Result<ReadPaint>& read) {
        // A mesh that can no longer be read is the level's trouble, and is reported there.
        if (!read)
            return;
        m_paint = read->paint;
        m_textureFiles.watch(read->textureFiles);
        m_sideFiles.watch(read->sideFiles);
        show();
        if (!read->unread.empty() && m_editing.look.showsPaint)
            m_editing.workbench.showMessage(unreadText(read->unread));
    });
}

void Painting::show()
{
    LevelView view = m_editing.viewport.levelView();
    view.paint = m_editing.look.showsPaint && view.level == m_level ? m_paint : nullptr;
    m_editing.viewport.setLevelView(view);
}

} // namespace garrison
