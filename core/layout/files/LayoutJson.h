#pragma once

#include "core/layout/Layout.h"

namespace garrison {

inline constexpr std::string_view kLayoutFormat = "garrison-layout";
inline constexpr int kLayoutVersion = 1;
inline constexpr std::size_t kMostEntities = 200'000;

/// The layout as its file in `folder` holds it.
Json layoutToJson(Layout layout, std::string_view folder);
/// Takes paths as relative to `folder`. Reads no other file: see readIncludes().
Result<Layout> layoutFromJson(const Json& json, std::string_view folder);

/// Whether a top-level key holds definitions, as "enemy_types" does.
bool isDefinitionSection(std::string_view key);

/// Makes the paths in a record absolute. A model written as "builtin:NAME" becomes the relative path NAME, which is
/// how the built-in enemies name theirs, from the folder of the built-in enemies.
void resolvePaths(const PropertyTable& table, Record& record, std::string_view folder);
/// Undoes resolvePaths(), for a file in `folder`.
void relatePaths(const PropertyTable& table, Record& record, std::string_view folder);

} // namespace garrison
