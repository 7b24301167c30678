#pragma once

// Git hands a driver copies of a layout in folders other than the layout's own, from which their paths lead nowhere.
// Versions are therefore compared and merged with their paths as written.

#include "core/store/Store.h"

namespace garrison {

/// Reads a version to set beside the one in the file `reference`, which may be the same file. Its paths are good only
/// for diffLayouts(), mergeLayouts() and saveVersion(). With `mayBeAbsent`, an empty file is an empty layout.
Result<Layout> loadVersion(std::string_view path, std::string_view reference, bool mayBeAbsent = false);
/// In the format of the extension or, as for Git's temporary files, which have none, in that of `reference`.
Result<> saveVersion(const Layout& layout, std::string_view path, std::string_view reference);
/// The text with each path of a version as it is written in the file.
std::string withWrittenPaths(std::string text);

} // namespace garrison
