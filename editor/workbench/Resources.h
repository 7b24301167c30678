#pragma once

#include <QString>

#include <array>

namespace garrison {

/// main() says once where the folder that holds `sample` and `enemies` is.
void setResourcesFolder(const QString& folder);
QString resourcePath(const QString& name);
/// Whether the file came with the program, and so is not to be saved over.
bool isResource(const QString& path);

/// A layout that comes with the program.
struct Sample {
    const char* name; ///< Of its file, of its icon, and on the command line.
    const char* command;
    const char* advice;
};

inline constexpr std::array kSamples{
    Sample{"castle", "Open the sample", "A castle with a fight ready to play."},
    Sample{"monastery", "Open the fights sample", "A monastery, with sentries, an arena and a boss."},
};

QString samplePath(const QString& name = kSamples.front().name);

} // namespace garrison
