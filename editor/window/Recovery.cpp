#include "editor/window/Recovery.h"

#include "core/layout/References.h"
#include "core/layout/files/Files.h"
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

Recovery::Recovery(Document& document)
    : m_document(document)
    , m_file(recoveryFolder().filePath(toQString(randomId()) + ".json"))
    , m_lock(m_file + ".lock")
{
    m_lock.tryLock();
    m_timer.setSingleShot(true);
    m_timer.setInterval(std::chrono::seconds(15));
    connect(&m_timer, &QTimer::timeout, this, &Recovery::autosave);
    connect(&document, &Document::changed, this, [this] {
        m_isStale = true;
        if (!m_timer.isActive())
            m_timer.start();
    });
    connect(&document, &Document::fileStateChanged, this, [this] {
        if (!m_document.isModified())
            discard(m_file);
    });
}

Recovery::~Recovery()
{
    discard(m_file);
}

bool Recovery::autosave()
{
    if (m_document.isInGesture())
        m_timer.start();
    if (m_document.isInGesture() || !m_isStale || !m_document.isModified())
        return false;
    const std::string file = m_file.toStdString();
    const auto written = writeFile(file + ".origin", m_document.path().toStdString()).and_then([&] {
        return saveLayout(m_document.layout(), file);
    });
    m_isStale = !written;
    if (!written)
        emit failed(toQString(written.error().message));
    return written.has_value();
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
