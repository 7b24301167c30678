#pragma once

#include <QString>

namespace garrison {

/// main() says once where the folder that holds `sample` and `enemies` is.
void setResourcesFolder(const QString& folder);
QString resourcePath(const QString& name);
QString samplePath();
/// Whether the file came with the program, and so is not to be saved over.
bool isResource(const QString& path);

} // namespace garrison
