#pragma once

// A layout's paths are absolute in memory, and in its file relative to that file's folder.

#include "core/layout/Layout.h"

namespace garrison {

/// The layout as its file in `folder` holds it.
Json layoutToJson(Layout layout, std::string_view folder);
/// Takes paths as relative to `folder`. Reads no other file: see readIncludes().
Result<Layout> layoutFromJson(const Json& json, std::string_view folder);

/// Makes the paths in a record absolute. A model written as "builtin:NAME" becomes the relative path NAME, which is
/// how the built-in enemies name theirs, from the folder of the built-in enemies.
void resolvePaths(const PropertyTable& table, Record& record, std::string_view folder);
/// Undoes resolvePaths(), for a file in `folder`.
void relatePaths(const PropertyTable& table, Record& record, std::string_view folder);

} // namespace garrison
