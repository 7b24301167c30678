#pragma once

// Paths are UTF-8 text with forward slashes, on every system.

#include "core/base/Result.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace garrison {

std::filesystem::path toPath(std::string_view path);
std::string fromPath(const std::filesystem::path& path);

/// The path as seen from `folder`, by default the working one. Takes backslashes too. Empty stays empty.
std::string absolutePath(std::string_view path, std::string_view folder = {});
/// The way from `folder` to `path`, or `path` itself if there is none, as between two drives.
std::string relativePath(std::string_view path, std::string_view folder);
bool isAbsolutePath(std::string_view path);

/// Absolute, with links followed, so that a ".." from it leads where the system would go.
std::string folderOf(std::string_view file);
std::string fileNameOf(std::string_view path);
/// In lower case and with its dot, as in ".json".
std::string extensionOf(std::string_view path);
bool fileExists(std::string_view path);

/// The file's bytes. An error names the file and the cause, which may be that Git LFS has not fetched it.
Result<std::string> readFile(std::string_view path);
/// Fails as writeFile() would if the path is a folder or a read-only file.
Result<> checkReplaceable(std::string_view path);
/// All or nothing: whatever happens, the file holds its old bytes or the new. Makes the folders that are missing.
Result<> writeFile(std::string_view path, std::string_view bytes);

} // namespace garrison
