#include "link/socket/LinkServer.h"

#include <QNetworkInterface>
#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>
#include <QWebSocket>
#include <QWebSocketServer>

#include <array>
#include <utility>

namespace garrison {

namespace {

constexpr int kHandshakeMs = 5000;
constexpr int kMostCallers = 16;
constexpr qint64 kHandshakeBytes = 64 << 10;

/// Takes as long wherever they differ, so that the time tells nothing of the token.
bool areSameSecret(const QByteArray& a, const QByteArray& b)
{
    int differences = a.size() == b.size() ? 0 : 1;
    for (qsizetype i = 0; i < std::min(a.size(), b.size()); ++i)
        differences |= a[i] ^ b[i];
    return differences == 0;
}

void refuse(QTcpSocket& caller, const QByteArray& status)
{
    caller.write("HTTP/1.1 " + status + "\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
    caller.disconnectFromHost();
}

QString mebibytes(qint64 bytes)
{
    return QString("%1 MiB").arg(static_cast<double>(bytes) / (1 << 20));
}

QHostAddress outwardAddress()
{
    for (const QHostAddress& own : QNetworkInterface::allAddresses()) {
        if (own.protocol() == QAbstractSocket::IPv4Protocol && own.isGlobal())
            return own;
    }
    return QHostAddress::LocalHost;
}

} // namespace

QString randomToken()
{
    std::array<quint32, 4> words{};
    QRandomGenerator::system()->generate(words.begin(), words.end());
    return QByteArray(reinterpret_cast<const char*>(words.data()), sizeof words).toHex();
}

QString LinkAddress::url() const
{
    const bool isAll = host == QHostAddress::AnyIPv4 || host == QHostAddress::AnyIPv6;
    QUrl url;
    url.setScheme("ws");
    url.setHost((isAll ? outwardAddress() : host).toString());
    url.setPort(port);
    url.setPath('/' + token);
    return url.toString();
}

LinkServer::LinkServer(LinkLimits limits)
    : m_limits(limits)
    , m_door(new QTcpServer(this))
    , m_handshakes(new QWebSocketServer("Garrison", QWebSocketServer::NonSecureMode, this))
    , m_pulse(new QTimer(this))
{
    m_door->setProxy(QNetworkProxy::NoProxy);
    m_handshakes->setHandshakeTimeout(kHandshakeMs);
    m_pulse->setInterval(1000);
    connect(m_door, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket* caller = m_door->nextPendingConnection())
            greet(*caller);
    });
    connect(m_handshakes, &QWebSocketServer::newConnection, this, [this] {
        while (QWebSocket* game = m_handshakes->nextPendingConnection())
            admit(*game);
    });
    connect(m_pulse, &QTimer::timeout, this, [this] {
        if (!dropIfBacklogged() && !std::exchange(m_awaitsPong, true))
            m_game->ping();
    });
}

LinkServer::~LinkServer()
{
    const QSignalBlocker quiet(this);
    drop();
}

Result<LinkAddress> LinkServer::listen(LinkAddress address)
{
    if (!m_door->listen(address.host, address.port)) {
        return fail("cannot listen on port {} of {}: {}", address.port, address.host.toString().toStdString(),
                    m_door->errorString().toStdString());
    }
    address.port = m_door->serverPort();
    m_request = "GET /" + address.token.toUtf8() + ' ';
    return address;
}

/// Qt's own server would shake hands before anyone could look at the token.
void LinkServer::greet(QTcpSocket& caller)
{
    // The oldest gives way, so that idle callers cannot keep a game out.
    if (const auto callers = m_door->findChildren<QTcpSocket*>(Qt::FindDirectChildrenOnly);
        callers.size() > kMostCallers)
        delete callers.front();
    caller.setReadBufferSize(kHandshakeBytes);
    auto* patience = new QTimer(&caller);
    connect(patience, &QTimer::timeout, &caller, &QObject::deleteLater);
    patience->start(kHandshakeMs);
    connect(&caller, &QTcpSocket::readyRead, this, [this, &caller] { judge(caller); });
}

void LinkServer::judge(QTcpSocket& caller)
{
    if (!caller.canReadLine())
        return;
    caller.disconnect(this);
    if (!areSameSecret(caller.peek(m_request.size()), m_request))
        return refuse(caller, "403 Forbidden");
    if (isTaken())
        return refuse(caller, "409 Conflict");
    delete caller.findChild<QTimer*>();
    caller.setParent(m_handshakes);
    caller.setSocketOption(QAbstractSocket::LowDelayOption, 1);
    // Qt reads a frame only when all of it is in the buffer.
    caller.setReadBufferSize(m_limits.messageBytes + kHandshakeBytes);
    m_handshakes->handleConnection(&caller);
}

bool LinkServer::isTaken() const
{
    return m_game && !m_sinceHeard.hasExpired(m_limits.silenceMs);
}

void LinkServer::admit(QWebSocket& game)
{
    // Two may have begun their handshakes together.
    if (isTaken())
        return game.deleteLater();
    drop("it fell silent, and another game took its place");
    m_game = &game;
    m_receivedBytes = 0;
    m_largestSent = 0;
    m_awaitsPong = false;
    m_sinceHeard.start();
    game.setParent(this);
    game.setMaxAllowedIncomingFrameSize(static_cast<quint64>(m_limits.messageBytes));
    game.setMaxAllowedIncomingMessageSize(static_cast<quint64>(m_limits.messageBytes));
    connect(&game, &QWebSocket::binaryMessageReceived, this, &LinkServer::take);
    connect(&game, &QWebSocket::textFrameReceived, this, [this] { drop("it sent text, and the link is binary"); });
    connect(&game, &QWebSocket::pong, this, [this](quint64 elapsedMs) {
        m_sinceHeard.start();
        if (std::exchange(m_awaitsPong, false))
            emit measured(static_cast<int>(elapsedMs));
    });
    connect(&game, &QWebSocket::disconnected, this, [this] {
        const QWebSocketProtocol::CloseCode code = m_game->closeCode();
        if (code == QWebSocketProtocol::CloseCodeTooMuchData)
            drop("it sent a message of over " + mebibytes(m_limits.messageBytes));
        else
            drop(code == QWebSocketProtocol::CloseCodeProtocolError ? "it broke the WebSocket protocol" : "");
    });
    m_pulse->start();
    emit joined();
}

void LinkServer::take(const QByteArray& bytes)
{
    m_sinceHeard.start();
    m_receivedBytes += bytes.size();
    if (m_receivedBytes > m_limits.streamBytes)
        return drop("its run passed " + mebibytes(m_limits.streamBytes));
    emit received(bytes);
}

bool LinkServer::dropIfBacklogged()
{
    if (m_game && m_game->bytesToWrite() > m_limits.backlogBytes + m_largestSent)
        drop("it has stopped reading what is sent to it");
    return !m_game;
}

void LinkServer::send(const QByteArray& bytes)
{
    if (dropIfBacklogged())
        return;
    m_largestSent = std::max<qint64>(m_largestSent, bytes.size());
    m_game->sendBinaryMessage(bytes);
}

void LinkServer::drop(const QString& fault)
{
    QWebSocket* game = std::exchange(m_game, nullptr);
    if (!game)
        return;
    m_pulse->stop();
    game->disconnect(this);
    // This may be one of its own signals.
    QTimer::singleShot(0, game, [game, fault] {
        game->close(fault.isEmpty() ? QWebSocketProtocol::CloseCodeNormal : QWebSocketProtocol::CloseCodePolicyViolated,
                    fault);
        game->abort();
        game->deleteLater();
    });
    emit left(fault);
}

} // namespace garrison
