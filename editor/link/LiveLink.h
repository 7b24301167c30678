#pragma once

#include "core/replay/runs/RunReader.h"
#include "editor/play/Playback.h"
#include "link/socket/LinkServer.h"

#include <QTemporaryFile>

namespace garrison {

/// The editor's end of the live link: it hands a game's run to the playback, and sends orders and exports back.
class LiveLink : public QObject {
    Q_OBJECT

public:
    explicit LiveLink(Playback& playback);
    ~LiveLink() override;

    /// The port and the token are those of last time, so that a game need not be told again.
    Result<> listen(bool isOpenToOthers);
    void close();
    /// Closes, and has the next listen() take another token.
    void forgetAddress();
    /// Lets the next game in.
    void dropGame();

    /// Empty unless it listens.
    const QString& url() const { return m_url; }
    bool isLinked() const { return m_isLinked; }
    /// Why the last game was dropped. Empty if it left by itself.
    const QString& fault() const { return m_fault; }
    /// The latest that has arrived, or kNone.
    int gameFrame() const { return m_gameFrame; }
    /// From a frame's end in the game to its being run here, once that has been measured.
    std::optional<int> delayMs() const;
    /// Whether nothing has come for a second.
    bool isSilent() const { return m_sinceHeard.hasExpired(1000); }
    bool isGamePaused() const { return m_isGamePaused; }

    void order(LinkOrder order);
    /// Exports the layout once its world is ready, and has a linked game reload it.
    void sendLayout();
    bool reloadsOnSave = true;

    bool hasRun() const { return m_spool && m_spool->size() > 0; }
    /// All that the latest game has sent.
    Result<> saveRun(const QString& path);
    bool isBusy() const { return m_wantsExport || m_feedTimer.isActive(); }

signals:
    void changed();
    /// A runtime file, for whoever serves one.
    void exported(const std::string& bytes);

private:
    /// A world that a game may be running.
    struct Edition {
        std::shared_ptr<const World> world;
        std::optional<Signature> signature;
    };

    void join();
    void take(const QByteArray& bytes);
    void leave(const QString& fault);
    void feedPlayback();
    void remember(const std::shared_ptr<const World>& world);
    std::shared_ptr<const World> worldFor(const Signature& signature);
    void exportIfReady();

    Playback& m_playback;
    std::unique_ptr<LinkServer> m_server;
    QString m_url;
    QString m_fault;
    bool m_isLinked = false;
    bool m_isGamePaused = false;
    std::optional<int> m_roundTripMs;
    QElapsedTimer m_sinceHeard;

    RunReader m_reader;
    std::unique_ptr<QTemporaryFile> m_spool;
    QTimer m_feedTimer;
    int m_games = 0;
    int m_fedSection = kNone;
    int m_gameFrame = kNone;
    std::shared_ptr<const World> m_fedWorld;

    std::vector<Edition> m_editions; ///< Oldest first.
    bool m_wantsExport = false;
    Job m_exporting;
};

} // namespace garrison
