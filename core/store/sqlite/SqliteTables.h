#pragma once

#include "core/base/Result.h"
#include "core/layout/Json.h"

namespace SQLite {
class Database;
} // namespace SQLite

namespace garrison {

// Which part of the document goes in which table. Both throw what SQLiteCpp throws.
void writeTables(SQLite::Database& database, Json document);
Result<Json> readTables(SQLite::Database& database);

} // namespace garrison
