#pragma once

// Finding a layout's meshes and included files again, after they or the layout have moved.

#include "core/layout/Layout.h"

namespace garrison {

/// Meshes first, and each once.
std::vector<std::string> missingFilesOf(const Layout& layout);

/// The file of the same name, in any letter case, beneath `folder`. Empty unless there is just one.
std::string lookForFile(std::string_view missing, std::string_view folder);

/// Points the layout at `found` instead of `missing`, and at any other missing file that has made the same move.
/// Reads the included files among them.
void followMovedFile(Layout& layout, const std::string& missing, const std::string& found);

} // namespace garrison
