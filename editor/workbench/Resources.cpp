#include "editor/workbench/Resources.h"

#include <QDir>

namespace garrison {

static QString& resourcesRoot()
{
    static QString folder;
    return folder;
}

void setResourcesFolder(const QString& folder)
{
    resourcesRoot() = QDir(folder).canonicalPath();
}

QString resourcePath(const QString& name)
{
    return resourcesRoot() + '/' + name;
}

QString samplePath(const QString& name)
{
    return resourcePath("sample/" + name + ".json");
}

bool isResource(const QString& path)
{
    return !resourcesRoot().isEmpty() && QFileInfo(path).canonicalFilePath().startsWith(resourcesRoot() + '/');
}

} // namespace garrison
