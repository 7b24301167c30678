#pragma once

#include "core/import/MeshFile.h"

#include <chrono>

namespace garrison {

/// Reads a mesh by starting `program`, whose main() calls serveAsMeshReader(). A file that crashes Assimp, hangs it
/// or has it take all the memory then costs only a message.
Result<MeshFile> readMeshInChild(const std::string& program, const std::string& path, std::chrono::seconds timeLimit,
                                 const Progress& progress);

/// A minute, and a second more for each megabyte.
std::chrono::seconds timeLimitFor(const std::string& path);

} // namespace garrison
