#include "app/host/Host.h"

#include "app/host/MeshReaderProcess.h"
#include "core/files/Files.h"

#include <QCoreApplication>
#include <QStandardPaths>

#include <clocale>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace garrison {

void setUpHost()
{
    // Qt takes the user's locale, in which the C library may want a decimal comma.
    std::setlocale(LC_NUMERIC, "C");

    const std::string program = QCoreApplication::applicationFilePath().toStdString();
    importServices().reader = [program](const std::string& path, const Progress& progress) {
        return readMeshInChild(program, path, timeLimitFor(path), progress);
    };
    const QString usual = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/garrison";
    importServices().cache = DiskCache(qEnvironmentVariable("GARRISON_CACHE", usual).toStdString());
}

std::string resourcesFolder()
{
    return absolutePath(GARRISON_RESOURCES_FROM_BIN, QCoreApplication::applicationDirPath().toStdString());
}

bool standardErrorIsTerminal()
{
    return isatty(2) != 0;
}

} // namespace garrison
