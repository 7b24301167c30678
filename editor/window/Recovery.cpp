#include "editor/window/Recovery.h"

#include "core/files/Files.h"
#include "core/layout/References.h"
#include "core/store/Store.h"
#include "viewport/QtTypes.h"

#include <QDir>
#include <QStandardPaths>

namespace garrison {

static QDir recoveryFolder()
{
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    folder.mkpath(".");
    return folder;
}

QByteArray Recovery::Copy::base() const
{
    return DiskWatcher::bytesOf(file + ".base");
}

Recovery::Recovery(Document& document, const DiskWatcher& watcher)
    : m_document(document)
    , m_watcher(watcher)
    , m_file(recoveryFolder().filePath(toQString(randomId()) + ".json"))
    , m_lock(m_file + ".lock")
    , m_writing(document.jobs())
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
        if (!m_document.isModified())
            forget();
    });
}

Recovery::~Recovery()
{
    forget();
}

void Recovery::forget()
{
    m_writing.drop();
    m_writing.wait();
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
    const auto write = [file = m_file.toStdString(), original = m_document.path().toStdString(),
                        base = m_watcher.base(), layout = m_document.whole()](const Progress&) {
        // The base goes last: old edits on a newer base would seem to undo what someone else did in between.
        return saveLayout(layout, file).and_then([&] { return writeFile(file + ".origin", original); }).and_then([&] {
            return writeFile(file + ".base", base.toStdString());
        });
    };
    m_writing.run({}, write, [this](const Result<>& written) {
        m_isWritten = written.has_value();
        if (!written)
            emit failed(toQString(written.error().message));
    });
}

bool Recovery::autosave()
{
    m_writing.wait();
    m_isWritten = false;
    startWriting();
    m_writing.wait();
    return m_isWritten;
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
    QFile::remove(file + ".base");
}

} // namespace garrison
