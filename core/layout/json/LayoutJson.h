#pragma once

#include "core/layout/Layout.h"

namespace garrison {

inline constexpr std::string_view kLayoutFormat = "garrison-layout";
inline constexpr int kLayoutVersion = 1;
inline constexpr std::size_t kMostEntities = 200'000;

/// Both leave paths as they are. Tools use the overloads in core/files/LayoutPaths.h.
Json layoutToJson(const Layout& layout);
Result<Layout> layoutFromJson(const Json& json);

/// Whether a top-level key holds definitions, as "enemy_types" does.
bool isDefinitionSection(std::string_view key);

} // namespace garrison
