#include "app/host/MeshReaderProcess.h"

#include "app/host/Host.h"
#include "core/files/Files.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QFile>
#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

#include <clocale>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/resource.h>
#endif

namespace garrison {

namespace {

constexpr const char* kReaderFlag = "--read-mesh-for-parent";
constexpr std::uint64_t kReaderMemory = std::uint64_t(6) << 30; // bytes

/// The time limit is for a reader whose parent was killed, and so cannot end it.
void limitThisProcess(std::chrono::seconds time)
{
#ifdef _WIN32
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_PROCESS_TIME;
    limits.BasicLimitInformation.PerProcessUserTimeLimit.QuadPart = time.count() * 10'000'000;
    limits.ProcessMemoryLimit = kReaderMemory;
    const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
#else
    const auto limit = [](auto resource, rlim_t value) {
        const rlimit both{value, value};
        setrlimit(resource, &both);
    };
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, static_cast<rlim_t>(time.count()));
#ifndef __SANITIZE_ADDRESS__ // AddressSanitizer reserves terabytes.
    limit(RLIMIT_DATA, kReaderMemory);
#endif
#endif
}

} // namespace

std::chrono::seconds timeLimitFor(const std::string& path)
{
    return std::chrono::seconds(60 + (QFileInfo(QString::fromStdString(path)).size() >> 20));
}

std::optional<int> serveAsMeshReader(int argc, char** argv)
{
    if (argc != 4 || std::string_view(argv[1]) != kReaderFlag)
        return std::nullopt;
    const QCoreApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    const QStringList arguments = QCoreApplication::arguments();
    const std::string path = arguments[2].toStdString();
    limitThisProcess(2 * timeLimitFor(path));

    // A file rather than standard output, to which some of Assimp's importers print.
    const std::string bytes = packMeshFile(readMeshFile(path));
    QFile answer(arguments[3]);
    const auto size = static_cast<qint64>(bytes.size());
    return answer.open(QFile::WriteOnly) && answer.write(bytes.data(), size) == size && answer.flush() ? 0 : 1;
}

Result<MeshFile> readMeshInChild(const std::string& program, const std::string& path, std::chrono::seconds timeLimit,
                                 const Progress& progress)
{
    constexpr int kPollMilliseconds = 50;
    const QTemporaryDir folder;
    if (!folder.isValid())
        return fail("{}: there is no temporary folder to read it in: {}", path, folder.errorString().toStdString());
    const QString answerPath = folder.filePath("mesh");

    QProcess child;
    child.setStandardOutputFile(QProcess::nullDevice());
    child.setStandardErrorFile(QProcess::nullDevice());
    child.start(QString::fromStdString(program), {kReaderFlag, QString::fromStdString(path), answerPath});
    if (!child.waitForStarted())
        return fail("{}: the mesh reader {} did not start: {}", path, program, child.errorString().toStdString());

    const QDeadlineTimer deadline(timeLimit);
    while (child.state() != QProcess::NotRunning && !child.waitForFinished(kPollMilliseconds)) {
        if (!progress.isCancelled() && !deadline.hasExpired())
            continue;
        child.kill();
        child.waitForFinished();
        if (progress.isCancelled())
            return cancelled();
        return fail("{}: was still being read after {} s. It may be damaged; try exporting it again.", path,
                    timeLimit.count());
    }
    if (child.exitStatus() == QProcess::CrashExit)
        return fail("{}: crashed the mesh reader, or needs more than {} GB. It may be damaged; try exporting it again.",
                    path, kReaderMemory >> 30);
    auto file = unpackMeshFile(readFile(answerPath.toStdString()).value_or(""));
    if (!file)
        return fail("{}: the mesh reader gave no answer. The disk of {} may be full.", path,
                    folder.path().toStdString());
    return std::move(*file);
}

} // namespace garrison
