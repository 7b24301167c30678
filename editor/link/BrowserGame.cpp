#include "editor/link/BrowserGame.h"

#include "core/files/Files.h"
#include "editor/document/Document.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Resources.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>
#include <QDirIterator>
#include <QUrlQuery>

#include <utility>

namespace garrison {

namespace {

constexpr const char* kBrowserNotice = "browser";

/// Empty in an installed program, which has the game ready built.
QString buildScript()
{
    return QFileInfo(resourcePath("../dev")).canonicalFilePath();
}

QDir gameFolder()
{
    return {resourcePath(buildScript().isEmpty() ? "web" : "../build/web")};
}

/// An older one may have another core than the editor's.
bool isGameStale()
{
    const QFileInfo page(gameFolder().filePath("index.html"));
    return !page.exists() || page.lastModified() < QFileInfo(QCoreApplication::applicationFilePath()).lastModified();
}

} // namespace

BrowserGame::BrowserGame(Workbench& workbench, LiveLink& link)
    : m_workbench(workbench)
    , m_link(link)
{
    connect(&link, &LiveLink::exported, this, &BrowserGame::open);
    connect(&workbench.document(), &Document::closing, this, [this] {
        m_pages.reset();
        m_opensNext = false;
    });
    connect(&link, &LiveLink::changed, this, [this] {
        if (m_link.isLinked() && !isBusy())
            m_workbench.banners().dismiss(kBrowserNotice);
    });
    m_builder.setProcessChannelMode(QProcess::MergedChannels);
    m_builder.setStandardInputFile(QProcess::nullDevice());
    connect(&m_builder, &QProcess::stateChanged, this, [this](QProcess::ProcessState state) {
        constexpr qsizetype kLinesShown = 8;
        if (state != QProcess::NotRunning)
            return;
        m_workbench.banners().dismiss(kBrowserNotice);
        m_isBuilt = m_builder.error() == QProcess::UnknownError && m_builder.exitCode() == 0;
        if (m_isBuilt)
            return play();
        const QStringList lines = QString::fromUtf8(m_builder.readAll()).trimmed().split('\n');
        m_workbench.showError(
            "The web game was not built",
            "Run `./dev play --build-only` in a terminal, where it can ask to install what it needs.\n\n"
                + lines.mid(std::max<qsizetype>(0, lines.size() - kLinesShown)).join('\n'));
    });
}

BrowserGame::~BrowserGame()
{
    m_builder.disconnect(this);
}

void BrowserGame::build()
{
    m_workbench.banners().post(kBrowserNotice, theme::kAccent,
                               "Building the web game. The first time takes a few minutes, and you can work on.");
    m_builder.start(buildScript(), {"play", "--build-only"});
}

void BrowserGame::play()
{
    if (isBusy() || !m_workbench.document().isOpen())
        return;
    if (!m_isBuilt && !buildScript().isEmpty() && isGameStale())
        return build();
    const Result<> served =
        serve().and_then([this] { return m_link.url().isEmpty() ? m_link.listen(false) : Result<>(); });
    if (!served)
        return m_workbench.showError("The game was not started", toQString(served.error().message));
    m_link.dropGame();
    m_opensNext = true;
    m_link.sendLayout();
}

Result<> BrowserGame::serve()
{
    const QDir folder = gameFolder();
    if (!folder.exists("index.html"))
        return fail("this Garrison was packaged without the web game");
    if (!m_pages) {
        auto started = PageServer::start(randomToken().toStdString());
        if (!started)
            return fail(started.error());
        m_pages = std::move(*started);
    }
    for (QDirIterator files(folder.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        Result<std::string> bytes = readFile(files.next().toStdString());
        if (!bytes)
            return fail(bytes.error());
        m_pages->put(folder.relativeFilePath(files.filePath()).toStdString(), std::move(*bytes));
    }
    // The game draws a level that is one such file in its own colours, and any other from the export's triangles.
    m_pages->remove("level.glb");
    if (const std::string& mesh = m_workbench.document().layout().level.mesh; mesh.ends_with(".glb"))
        return readFile(mesh).map([this](std::string bytes) { m_pages->put("level.glb", std::move(bytes)); });
    return {};
}

void BrowserGame::open(const std::string& runtimeFile)
{
    if (!m_pages)
        return;
    m_pages->put("layout.garrison-runtime", runtimeFile);
    if (!std::exchange(m_opensNext, false))
        return;
    QUrl url(toQString(m_pages->url()));
    url.setQuery(QUrlQuery{{"link", m_link.url()}});
    const QString address = url.toString(QUrl::FullyEncoded);
    const bool isOpened = QDesktopServices::openUrl(url);
    m_workbench.banners().post(kBrowserNotice, isOpened ? theme::kAccent : theme::kWarning,
                               isOpened ? "The game is opening in your browser."
                                        : "No browser could be started. Paste the game's address into one.",
                               {{"Copy its address", [address] { QApplication::clipboard()->setText(address); }}});
}

} // namespace garrison
