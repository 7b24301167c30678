#include "core/store/sqlite/SqliteFile.h"

#include "core/layout/json/JsonText.h"
#include "core/store/sqlite/SqliteTables.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Transaction.h>
#include <nlohmann/json.hpp>
#include <sqlite3.h>

#include <cstring>
#include <memory>

// Databases live only in memory, and pass to and from the disk as bytes. Reading then cannot change a file or leave a
// journal beside it, and saving is as safe as for any other file.

namespace garrison {

namespace {

constexpr std::size_t kSqliteHeaderSize = 100;

SQLite::Database emptyDatabase()
{
    return {":memory:", SQLite::OPEN_READWRITE};
}

void fillFromBytes(SQLite::Database& database, std::string_view bytes)
{
    auto* copy = static_cast<unsigned char*>(sqlite3_malloc64(bytes.size()));
    if (!copy)
        throw std::bad_alloc();
    std::memcpy(copy, bytes.data(), bytes.size());
    // A tool may have left the file in WAL mode, which a database in memory cannot have. These two bytes say so.
    copy[18] = copy[19] = 1;
    const auto size = static_cast<sqlite3_int64>(bytes.size());
    database.check(sqlite3_deserialize(database.getHandle(), "main", copy, size, size,
                                       SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE));
    // The file's own SQL is not to be run.
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
        sqlite3_db_config(database.getHandle(), feature, 0, nullptr);
}

Result<> checkAndMigrate(SQLite::Database& database, std::span<const char* const> migrations)
{
    if (database.execAndGet("PRAGMA application_id").getInt() != kSqliteApplicationId)
        return fail("is some other program's SQLite database, not a Garrison layout");
    const int version = database.execAndGet("PRAGMA user_version").getInt();
    const int newest = static_cast<int>(migrations.size()) + 1;
    if (version > newest)
        return fail("is version {} of the format, from a newer Garrison. This one reads up to version {}.", version,
                    newest);
    if (version < 1)
        return fail("is damaged: its version is {}", version);
    if (const std::string verdict = database.execAndGet("PRAGMA quick_check(1)").getString(); verdict != "ok")
        return fail("is damaged: {}", validUtf8(verdict.substr(verdict.rfind('\n') + 1)));
    for (const char* migration : migrations.subspan(static_cast<std::size_t>(version - 1)))
        database.exec(migration);
    return {};
}

} // namespace

std::span<const char* const> sqliteMigrations()
{
    static constexpr const char* kMigrations[] = {
        // Version 2 has variants and switches, which a reader of version 1 would drop or spoil. Version 1 kept
        // `variants`, `only_in` and `needs` as unknown fields, in `extra`, from where they are still read.
        "CREATE TABLE IF NOT EXISTS variants (name TEXT NOT NULL UNIQUE, extra TEXT)",
    };
    return kMigrations;
}

Result<Json> readSqlite(std::string_view bytes, std::span<const char* const> migrations)
{
    // Pages are a power of two from 512 bytes, and SQLite would read a partial last one as though it ended in zeros.
    if (bytes.size() < kSqliteHeaderSize || bytes.size() % 512 != 0)
        return fail("is damaged: it is cut short");
    try {
        SQLite::Database database = emptyDatabase();
        fillFromBytes(database, bytes);
        return checkAndMigrate(database, migrations).and_then([&] { return readTables(database); });
    } catch (const SQLite::Exception& error) {
        return fail("is damaged: {}", validUtf8(error.what()));
    }
}

Result<std::string> writeSqlite(const Json& document)
{
    try {
        SQLite::Database database = emptyDatabase();
        database.exec(fmt::format("PRAGMA page_size = 1024; PRAGMA application_id = {}; PRAGMA user_version = {}",
                                  kSqliteApplicationId, sqliteMigrations().size() + 1));
        SQLite::Transaction transaction(database);
        writeTables(database, document);
        transaction.commit();

        sqlite3_int64 size = 0;
        const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
            sqlite3_serialize(database.getHandle(), "main", &size, 0), sqlite3_free);
        if (!bytes)
            throw std::bad_alloc();
        return std::string(reinterpret_cast<const char*>(bytes.get()), static_cast<std::size_t>(size));
    } catch (const SQLite::Exception& error) {
        return fail("cannot be written: {}", error.what());
    }
}

} // namespace garrison
