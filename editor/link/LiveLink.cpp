#include "editor/link/LiveLink.h"

#include "core/export/ExportSource.h"
#include "core/files/Files.h"
#include "editor/document/Document.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QSettings>

#include <utility>

namespace garrison {

LiveLink::LiveLink(Playback& playback)
    : m_playback(playback)
    , m_exporting(playback.document.jobs())
{
    m_sinceHeard.start();
    // However many messages a game sends, the playback hears of them once for each picture.
    m_feedTimer.setSingleShot(true);
    m_feedTimer.setInterval(1000 / kFramesPerSecond);
    connect(&m_feedTimer, &QTimer::timeout, this, &LiveLink::feedPlayback);
    Document& document = playback.document;
    connect(&document, &Document::worldChanged, this, &LiveLink::exportIfReady);
    connect(&document, &Document::buildErrorChanged, this, &LiveLink::exportIfReady);
    connect(&document, &Document::saved, this, [this] {
        if (m_server && reloadsOnSave)
            sendLayout();
    });
    connect(&document, &Document::closing, this, [this] {
        close();
        m_exporting.drop();
        m_wantsExport = false;
        m_editions.clear();
    });
}

LiveLink::~LiveLink() = default;

Result<> LiveLink::listen(bool isOpenToOthers)
{
    close();
    QSettings settings;
    LinkAddress wanted{.host = isOpenToOthers ? QHostAddress::AnyIPv4 : QHostAddress::LocalHost,
                       .port = static_cast<quint16>(settings.value("link/port").toUInt())};
    if (const QString token = settings.value("link/token").toString(); token.size() == wanted.token.size())
        wanted.token = token;
    auto server = std::make_unique<LinkServer>();
    Result<LinkAddress> address = server->listen(wanted);
    if (!address && std::exchange(wanted.port, 0) != 0)
        address = server->listen(wanted);
    if (!address)
        return fail(address.error());
    settings.setValue("link/port", address->port);
    settings.setValue("link/token", address->token);

    m_server = std::move(server);
    m_url = address->url();
    m_fault.clear();
    connect(m_server.get(), &LinkServer::joined, this, &LiveLink::join);
    connect(m_server.get(), &LinkServer::received, this, &LiveLink::take);
    connect(m_server.get(), &LinkServer::left, this, &LiveLink::leave);
    connect(m_server.get(), &LinkServer::measured, this, [this](int roundTripMs) { m_roundTripMs = roundTripMs; });
    remember(m_playback.document.world());
    emit changed();
    return {};
}

void LiveLink::close()
{
    dropGame();
    m_server.reset();
    m_url.clear();
    emit changed();
}

void LiveLink::forgetAddress()
{
    close();
    QSettings().remove("link/token");
}

void LiveLink::dropGame()
{
    if (m_server)
        m_server->drop();
}

void LiveLink::join()
{
    ++m_games;
    m_isLinked = true;
    m_fault.clear();
    m_reader = {};
    m_roundTripMs.reset();
    m_fedSection = m_gameFrame = kNone;
    m_sinceHeard.start();
    m_spool = std::make_unique<QTemporaryFile>();
    if (!m_spool->open())
        return m_server->drop("its run could not be kept: " + m_spool->errorString());
    emit changed();
}

void LiveLink::take(const QByteArray& bytes)
{
    m_sinceHeard.start();
    if (m_spool->write(bytes) != bytes.size())
        return m_server->drop("its run could not be kept: " + m_spool->errorString());
    const Result<> read = m_reader.feed({bytes.data(), static_cast<std::size_t>(bytes.size())});
    // The playback is yet to hear of the end of the section before.
    m_reader.forgetAllBut(2);
    if (!read)
        m_server->drop(toQString("what it sent " + read.error().message));
    else if (!m_feedTimer.isActive())
        m_feedTimer.start();
}

void LiveLink::leave(const QString& fault)
{
    feedPlayback();
    m_playback.endFeed();
    m_isLinked = m_isGamePaused = false;
    m_fault = fault;
    m_fedWorld.reset();
    m_reader = {};
    emit changed();
}

void LiveLink::feedPlayback()
{
    m_feedTimer.stop();
    for (int index = std::max(m_fedSection, 0); index < m_reader.sectionCount(); ++index) {
        const std::shared_ptr<const Recording> section = m_reader.section(index);
        if (!section || (section->reels.empty() && index != m_fedSection))
            continue;
        if (index != m_fedSection)
            m_fedWorld = worldFor(section->opening->signature);
        if (!m_fedWorld)
            return;
        m_fedSection = index;
        m_gameFrame = section->endFrame() - 1;
        const QString part = index == 0 ? QString() : QString(", part %1").arg(index + 1);
        m_playback.feed(QString("Linked game %1").arg(m_games) + part, section, m_fedWorld);
    }
}

std::optional<int> LiveLink::delayMs() const
{
    const Timeline* run = m_playback.playlist().isLive() ? m_playback.run() : nullptr;
    const int behind = run ? std::max(0, m_gameFrame - run->history().lastFrame()) : 0;
    return m_roundTripMs ? std::optional(*m_roundTripMs / 2 + behind * 100 / (kFramesPerSecond / 10)) : std::nullopt;
}

void LiveLink::remember(const std::shared_ptr<const World>& world)
{
    constexpr std::size_t kMostEditions = 4;
    if (!world || std::ranges::count(m_editions, world, &Edition::world) > 0)
        return;
    if (m_editions.size() == kMostEditions)
        m_editions.erase(m_editions.begin());
    m_editions.push_back({world});
}

/// The designer may have edited since the game got its export, and the run is exact only in that.
std::shared_ptr<const World> LiveLink::worldFor(const Signature& signature)
{
    for (auto edition = m_editions.rbegin(); edition != m_editions.rend(); ++edition) {
        if (!edition->signature)
            edition->signature = Signature::of(*edition->world);
        if (edition->signature->playsLike(signature))
            return edition->world;
    }
    return m_playback.document.world();
}

void LiveLink::order(LinkOrder order)
{
    if (!m_isLinked)
        return;
    std::string record;
    putRecord(record, static_cast<int>(order), {});
    m_isGamePaused = order != LinkOrder::Resume;
    m_server->send(QByteArray::fromStdString(record));
    emit changed();
}

void LiveLink::sendLayout()
{
    m_wantsExport = true;
    exportIfReady();
}

void LiveLink::exportIfReady()
{
    const Document& document = m_playback.document;
    if (m_wantsExport && !document.isWorldCurrent() && !document.buildError().isEmpty()) {
        m_wantsExport = false;
        return m_playback.workbench.showError("The game was not sent the layout", document.buildError());
    }
    if (!document.isWorldCurrent() || !std::exchange(m_wantsExport, false))
        return;
    remember(document.world());
    m_exporting.run(
        "Exporting for the game",
        [world = document.world(), folder = folderOf(document.path().toStdString())](const Progress&) {
            return exportRuntime(ExportSource(world->layout, {}, folder, world.get())).front().bytes;
        },
        [this](const Result<std::string>& bytes) {
            if (!bytes)
                return m_playback.workbench.showError("The game was not sent the layout",
                                                      toQString(bytes.error().message));
            if (m_isLinked) {
                std::string record;
                putRecord(record, static_cast<int>(LinkOrder::Reload), *bytes);
                m_server->send(QByteArray::fromStdString(record));
                m_playback.workbench.showMessage("The game has been sent the layout.");
            }
            emit exported(*bytes);
        });
}

Result<> LiveLink::saveRun(const QString& path)
{
    if (!hasRun() || !m_spool->flush())
        return fail("no game has sent a run");
    return readFile(m_spool->fileName().toStdString()).and_then([&](const std::string& bytes) {
        return writeFile(path.toStdString(), bytes);
    });
}

} // namespace garrison
