#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "core/files/Files.h"
#include "core/replay/runs/RunReader.h"
#include "link/socket/LinkServer.h"

#include <QEventLoop>
#include <QFile>

#include <cstdio>

namespace garrison {

class ListenCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.add("-o,--output", m_path, "The run to write").shownAs("FILE").required();
        arguments.add("--port", m_port, "The port. By default, any that is free").between(0, 65535);
        arguments.add("--host", m_host, "The address to listen on. 0.0.0.0 lets other computers connect")
            .shownAs("ADDRESS");
        arguments.example("garrison listen -o bug.garrison-run");
    }

    Result<Outcome> run() override
    {
        const QHostAddress host(QString::fromStdString(m_host));
        if (host.isNull())
            return fail("--host must be an address such as 127.0.0.1, not \"{}\"", m_host);
        const Result<LinkAddress> address = checkOutput().and_then(
            [&] { return m_server.listen({.host = host, .port = static_cast<quint16>(m_port)}); });
        if (!address)
            return fail(address.error());
        fmt::print("{}\n", address->url().toStdString());
        std::fflush(stdout);

        QEventLoop loop;
        QObject::connect(&m_server, &LinkServer::received, &loop, [this](const QByteArray& bytes) { take(bytes); });
        QObject::connect(&m_server, &LinkServer::left, &loop, [&](const QString& fault) {
            m_fault = fault.toStdString();
            m_server.disconnect(&loop);
            loop.quit();
        });
        loop.exec();
        return conclude();
    }

private:
    /// Finds out now, and not when a game has been played, that the file cannot be written.
    Result<> checkOutput()
    {
        m_file.setFileName(QString::fromStdString(m_path));
        return checkReplaceable(m_path).and_then(
            [this] { return m_file.exists() ? Result<>() : writeFile(m_path, {}).map([this] { m_file.remove(); }); });
    }

    void take(const QByteArray& bytes)
    {
        const Result<> read = m_reader.feed({bytes.data(), static_cast<std::size_t>(bytes.size())});
        m_reader.forgetAllBut(1);
        m_unwritten += bytes;
        // An old file stays until there is a run to take its place.
        if (m_reader.sectionCount() > 0 || m_file.isOpen()) {
            const bool isOpen = m_file.isOpen() || m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
            if (!isOpen || m_file.write(m_unwritten) != m_unwritten.size())
                return m_server.drop("its run could not be written: " + m_file.errorString());
            m_unwritten.clear();
        }
        if (!read)
            m_server.drop(QString::fromStdString("what it sent " + read.error().message));
    }

    Result<Outcome> conclude() const
    {
        if (!m_fault.empty()) {
            return fail("the game was dropped: {}. {}", m_fault,
                        m_file.size() > 0 && m_file.isOpen() ? m_path + " has what came before."
                                                             : "Nothing was saved.");
        }
        printMessage(m_file.isOpen()
                         ? fmt::format("saved the run up to frame {} in {}",
                                       m_reader.section(m_reader.sectionCount() - 1)->endFrame() - 1, m_path)
                         : "the game left before its run began, so nothing was saved");
        return Outcome::Fine;
    }

    std::string m_path;
    int m_port = 0;
    std::string m_host = "127.0.0.1";
    LinkServer m_server;
    RunReader m_reader;
    QFile m_file;
    QByteArray m_unwritten;
    std::string m_fault;
};

GARRISON_COMMAND(ListenCommand, "listen", "Wait for a game's live link, and save its run");

} // namespace garrison
