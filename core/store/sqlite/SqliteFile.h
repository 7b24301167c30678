#pragma once

// A layout's JSON document, as the tables of a .garrison file. docs/file-format.md describes them.

#include "core/base/Result.h"
#include "core/layout/Json.h"

#include <span>

namespace garrison {

inline constexpr int kSqliteApplicationId = 0x47525253; // "GRRS"

/// Entry N is the SQL that turns version N + 1 into the next, so adding one raises the version that is written.
/// A new property needs none: a missing column reads as its default, and an unknown one is kept.
std::span<const char* const> sqliteMigrations();

/// An older version is migrated in memory.
Result<Json> readSqlite(std::string_view bytes, std::span<const char* const> migrations = sqliteMigrations());
Result<std::string> writeSqlite(const Json& document);

} // namespace garrison
