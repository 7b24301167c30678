#include "editor/window/Recovery.h"

#include "core/layout/References.h"
#include "core/layout/files/Files.h"
#include "core/store/Store.h"
#include "viewport/QtTypes.h"

#include <QDir>
#include <QStandardPaths>
#include <QtConcurrentRun>

namespace garrison {

static QDir recoveryFolder()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    folder.mkpath(".");
    return folder;
}

Recovery::Recovery(Document& document)
    : m_document(document)
    , m_file(recoveryFolder().filePath(toQString(randomId()) + ".json"))
    , m_lock(m_file + ".lock")
{
    m_lock.tryLock();
    m_timer.setSingleShot(true);
    m_timer.setInterval(std::chrono::seconds(15));
    connect(&m_timer, &QTimer::timeout, this, &Recovery::startWriting);
    connect(&document, &Document::changed, this, [this] {
        if (!m_timer.isActive())
            m_timer.start();
    });
    connect(&document, &Document::fileStateChanged, this, [this] {
        if (m_document.isModified())
            return;
        m_writing.waitForFinished();
        discard(m_file);
    });
}

Recovery::~Recovery()
{
    m_writing.waitForFinished();
    discard(m_file);
}

void Recovery::startWriting()
{
    if (!m_document.isModified())
        return;
    if (m_document.isInGesture() || m_writing.isRunning()) {
        m_timer.start();
        return;
    }
    // A large layout takes long enough to write that the window would stutter.
    m_writing = QtConcurrent::run([this, file = m_file.toStdString(), original = m_document.path().toStdString(),
                                   layout = m_document.layout()] {
        const auto written = writeFile(file + ".origin", original).and_then([&] { return saveLayout(layout, file); });
        if (!written)
            emit failed(toQString(written.error().message));
        return written.has_value();
    });
}

bool Recovery::autosave()
{
    m_writing.waitForFinished();
    m_writing = {};
    startWriting();
    m_writing.waitForFinished();
    return m_writing.resultCount() > 0 && m_writing.result();
}

std::vector<Recovery::Copy> Recovery::abandoned()
{
    std::vector<Copy> copies;
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0);
        if (lock.tryLock()) {
            const auto original = readFile(file.filePath().toStdString() + ".origin");
            copies.push_back({file.filePath(), toQString(original.value_or("")), file.lastModified()});
        }
    }
    return copies;
}

void Recovery::discard(const QString& file)
{
    QFile::remove(file);
    QFile::remove(file + ".origin");
}

} // namespace garrison
