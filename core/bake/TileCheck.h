#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace garrison {

/// How many polygons a tile of Detour's has, or nothing if its counts or indices do not fit its bytes.
/// Detour trusts all of them, and tiles also come from files.
std::optional<int> checkTile(std::span<const std::byte> tile);

} // namespace garrison
