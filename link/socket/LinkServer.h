#pragma once

#include "core/base/Result.h"

#include <QElapsedTimer>
#include <QHostAddress>
#include <QObject>

class QTcpServer;
class QTcpSocket;
class QTimer;
class QWebSocket;
class QWebSocketServer;

namespace garrison {

/// 32 hex digits from the system's source of secrets.
QString randomToken();

struct LinkAddress {
    QHostAddress host = QHostAddress::LocalHost;
    quint16 port = 0; ///< 0 takes any that is free.
    QString token = randomToken();

    /// For a game to connect to. If `host` stands for all of this computer's addresses, it names one of them.
    QString url() const;
};

/// A game that passes one of these is dropped. docs/live-link.md states them.
struct LinkLimits {
    qint64 messageBytes = qint64{16} << 20;
    qint64 streamBytes = qint64{256} << 20;
    /// Of what was sent to the game and not read, besides the largest message, since an export may be of any size.
    qint64 backlogBytes = qint64{16} << 20;
    /// A game that has been silent this long keeps its link, as it may be at a breakpoint, until another wants it.
    int silenceMs = 10'000;
};

/// The listening end of the live link. It takes one game at a time, and only with the token. It knows nothing of what
/// the stream means, and keeps none of it.
class LinkServer : public QObject {
    Q_OBJECT

public:
    explicit LinkServer(LinkLimits limits = {});
    ~LinkServer() override;

    /// Gives the address with the port that it got.
    Result<LinkAddress> listen(LinkAddress address);
    /// Both do nothing if there is no game.
    void send(const QByteArray& bytes);
    void drop(const QString& fault = {});

signals:
    void joined();
    /// The next part of the stream.
    void received(const QByteArray& bytes);
    /// Once for each `joined`. `fault` is empty unless the game was dropped for one.
    void left(const QString& fault);
    /// About once a second, while the game answers.
    void measured(int roundTripMs);

private:
    void greet(QTcpSocket& caller);
    void judge(QTcpSocket& caller);
    void admit(QWebSocket& game);
    void take(const QByteArray& bytes);
    bool isTaken() const;
    bool dropIfBacklogged();

    LinkLimits m_limits;
    QByteArray m_request; ///< How a game's handshake begins.
    QTcpServer* m_door;
    QWebSocketServer* m_handshakes;
    QTimer* m_pulse;
    QWebSocket* m_game = nullptr;
    QElapsedTimer m_sinceHeard;
    bool m_awaitsPong = false;
    qint64 m_receivedBytes = 0;
    qint64 m_largestSent = 0;
};

} // namespace garrison
