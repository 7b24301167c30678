#pragma once

// What both programs need from the system that they run on.

#include <optional>
#include <string>

namespace garrison {

/// Call first in main(). If this process was started to read a mesh for another, does that and gives its exit code.
std::optional<int> serveAsMeshReader(int argc, char** argv);

/// Call once the QCoreApplication exists. From then on meshes are read in a child process, and meshes and navmeshes
/// are cached in the user's cache folder.
void setUpHost();

/// The folder that holds `sample` and `enemies`: the installed one, or the source tree's for a program in a build tree.
std::string resourcesFolder();

bool standardErrorIsTerminal();

} // namespace garrison
