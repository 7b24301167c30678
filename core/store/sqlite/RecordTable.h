#pragma once

#include "core/layout/Property.h"

#include <nlohmann/json.hpp>

#include <memory>

namespace SQLite {
class Database;
class Statement;
} // namespace SQLite

namespace garrison {

/// An SQL table made from a property table: a row for each record, and a column for each property. A vector gets
/// three columns, and a list or a nested record is JSON text. Its functions throw what SQLiteCpp throws.
class RecordTable {
public:
    /// `key` is the SQL of a leading column that is not a property, starting with its name, or empty.
    RecordTable(std::string name, std::string key, const PropertyTable& table, std::size_t firstProperty = 0);
    ~RecordTable();

    void create(SQLite::Database& database);
    /// Takes the record as PropertyTable::write() gave it. What has no column goes in `extra`.
    void insert(const Json& key, Json record);
    /// Removes the fields that have columns here from the record, and gives them.
    Json takeFields(Json& record) const;

    struct Row {
        Json key;
        Json record;
    };
    /// In the order of their row ids. A column that is not a property becomes an unknown field.
    Result<std::vector<Row>> readAll(SQLite::Database& database) const;

private:
    struct Column {
        std::string name;
        const Property* property = nullptr;
        std::optional<std::size_t> axis;
        Json byDefault;
    };

    Result<> readCell(Json& record, const std::string& name, Json cell) const;

    std::string m_name;
    std::string m_key;
    std::vector<Column> m_columns;
    std::unique_ptr<SQLite::Statement> m_insert;
};

} // namespace garrison
