#pragma once

#include "tests/support/Scratch.h"

#include <QProcess>

namespace garrison::test {

struct Finished {
    int code = -1; ///< Stays so after a crash.
    std::string out;
    std::string err;
};

/// Runs programs in a folder of its own, with `garrison` on the PATH and none of the user's settings.
class Shell : public Scratch {
public:
    Finished garrison(const QStringList& arguments) const { return run(GARRISON_PROGRAM, arguments); }

    Finished run(const QString& program, const QStringList& arguments) const
    {
        QProcessEnvironment environment;
        environment.insert("PATH",
                           QFileInfo(GARRISON_PROGRAM).path() + QDir::listSeparator() + qEnvironmentVariable("PATH"));
        environment.insert("HOME", m_home.path());
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(QString::fromStdString(folder()));
        process.start(program, arguments);
        const bool hasExited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
        return {hasExited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

private:
    QTemporaryDir m_home;
};

/// A floor from (0, 0, 0) to (20, 0, 10).
inline constexpr std::string_view kFloorMesh = "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n";

} // namespace garrison::test

#define VERIFY_EXIT(finished, wanted)                                                                                  \
    do {                                                                                                               \
        const garrison::test::Finished ended = (finished);                                                             \
        QVERIFY2(ended.code == (wanted), (std::to_string(ended.code) + ": " + ended.out + ended.err).c_str());         \
    } while (false)
