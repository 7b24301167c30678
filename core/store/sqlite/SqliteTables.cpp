#include "core/store/sqlite/SqliteTables.h"

#include "core/layout/Layout.h"
#include "core/layout/PropertyBuilder.h"
#include "core/layout/json/LayoutJson.h"
#include "core/store/sqlite/RecordTable.h"

#include <SQLiteCpp/Database.h>

#include <deque>
#include <unordered_map>

namespace garrison {

namespace {

/// The top-level fields that have no table of their own.
struct LayoutRow : Record {
    std::vector<std::string> include;
    JsonObject editor;
};

const PropertyTable& layoutRowTable()
{
    static const PropertyTable table =
        tableFor<LayoutRow>({property("include", &LayoutRow::include), property("editor", &LayoutRow::editor)});
    return table;
}

struct VariantRow : Record {
    JsonObject settings;
    JsonObject enemyTypes;
    JsonObject abilitySets;
    JsonObject aiRules;
    JsonObject entities;
};

RecordTable variantTable()
{
    using V = VariantRow;
    static const PropertyTable table =
        tableFor<V>({property("settings", &V::settings), property("enemy_types", &V::enemyTypes),
                     property("ability_sets", &V::abilitySets), property("ai_rules", &V::aiRules),
                     property("entities", &V::entities)});
    return {"variants", "name TEXT NOT NULL UNIQUE", table};
}

std::deque<RecordTable> kindTables()
{
    std::deque<RecordTable> tables;
    for (const KindInfo& info : allKinds())
        tables.emplace_back(std::string(info.name), "entity INTEGER PRIMARY KEY REFERENCES entity",
                            Entity::table(info.kind), Entity::commonTable().properties.size());
    return tables;
}

RecordTable entityTable()
{
    return {"entity", "number INTEGER PRIMARY KEY", Entity::commonTable()};
}

template <typename T>
RecordTable definitionTable(const char* key, Named<T> Definitions::*)
{
    return {key, "name TEXT NOT NULL UNIQUE", T::table()};
}

Json takeObject(Json& document, const char* key)
{
    Json value = document.contains(key) ? std::move(document[key]) : Json::object();
    document.erase(key);
    return value;
}

void writeOnlyRow(SQLite::Database& database, const char* name, const PropertyTable& properties, Json record)
{
    RecordTable table(name, "", properties);
    table.create(database);
    table.insert({}, std::move(record));
}

Result<> readOnlyRow(SQLite::Database& database, const char* name, const PropertyTable& properties, Json& record)
{
    auto rows = RecordTable(name, "", properties).readAll(database);
    if (!rows)
        return fail(rows.error());
    if (rows->size() != 1)
        return fail("is damaged: table {} has {} rows, not 1", name, rows->size());
    record = std::move(rows->front().record);
    return {};
}

/// An entity is a row in `entity`, and a row with the same number in the table of its kind.
void writeEntities(SQLite::Database& database, Json entities)
{
    RecordTable common = entityTable();
    common.create(database);
    std::deque<RecordTable> kinds = kindTables();
    for (RecordTable& table : kinds)
        table.create(database);
    int number = 0;
    for (Json& entity : entities) {
        const Kind kind = kindNamed(takeObject(entity, "kind").get<std::string>()).value_or(Kind::Marker);
        RecordTable& own = kinds[static_cast<std::size_t>(kind)];
        Json fields = own.takeFields(entity);
        common.insert(++number, std::move(entity));
        own.insert(number, std::move(fields));
    }
}

Result<> readEntityRows(SQLite::Database& database, Json& entities)
{
    auto common = entityTable().readAll(database);
    if (!common)
        return fail(common.error());
    std::unordered_map<std::string, Json*> byNumber;
    for (RecordTable::Row& row : *common) {
        row.record.erase("kind");
        byNumber[row.key.dump()] = &row.record;
    }
    const std::deque<RecordTable> kinds = kindTables();
    for (const KindInfo& info : allKinds()) {
        const auto rows = kinds[static_cast<std::size_t>(info.kind)].readAll(database);
        if (!rows)
            return fail(rows.error());
        for (const RecordTable::Row& row : *rows) {
            // SQLite does not enforce foreign keys unless asked to, so a deleted entity leaves this row behind.
            const auto found = byNumber.find(row.key.dump());
            if (found == byNumber.end())
                continue;
            if (found->second->contains("kind"))
                return fail("is damaged: entity {} is in the tables of two kinds", found->first);
            found->second->update(row.record);
            (*found->second)["kind"] = info.name;
        }
    }
    entities = Json::array();
    for (RecordTable::Row& row : *common) {
        if (!row.record.contains("kind"))
            return fail("entity {} is in the table of no kind that this Garrison knows", row.key.dump());
        entities.push_back(std::move(row.record));
    }
    return {};
}

Result<> readDefinitionRows(SQLite::Database& database, const RecordTable& table, Json& section)
{
    auto rows = table.readAll(database);
    if (!rows)
        return fail(rows.error());
    if (!section.is_object())
        section = Json::object();
    for (RecordTable::Row& row : *rows)
        section[row.key.is_string() ? row.key.get<std::string>() : row.key.dump()] = std::move(row.record);
    return {};
}

void writeNamedRows(SQLite::Database& database, RecordTable&& table, const Json& section)
{
    table.create(database);
    for (const auto& [name, record] : section.items())
        table.insert(name, record);
}

} // namespace

void writeTables(SQLite::Database& database, Json document)
{
    writeOnlyRow(database, "level", LevelSource::table(), takeObject(document, "level"));
    writeOnlyRow(database, "settings", Settings::table(), takeObject(document, "settings"));
    Definitions::forEachSection([&](const char* key, auto member) {
        writeNamedRows(database, definitionTable(key, member), takeObject(document, key));
    });
    writeNamedRows(database, variantTable(), takeObject(document, "variants"));
    writeEntities(database, takeObject(document, "entities"));
    document.erase("format");
    document.erase("version");
    writeOnlyRow(database, "layout", layoutRowTable(), std::move(document));
}

Result<Json> readTables(SQLite::Database& database)
{
    if (!database.tableExists("entity"))
        return fail("is damaged: table entity is missing");
    Json document;
    Result<> read = readOnlyRow(database, "layout", layoutRowTable(), document);
    document["format"] = kLayoutFormat;
    if (read)
        read = readOnlyRow(database, "level", LevelSource::table(), document["level"]);
    if (read)
        read = readOnlyRow(database, "settings", Settings::table(), document["settings"]);
    Definitions::forEachSection([&](const char* key, auto member) {
        if (read)
            read = readDefinitionRows(database, definitionTable(key, member), document[key]);
    });
    if (read)
        read = readDefinitionRows(database, variantTable(), document["variants"]);
    if (read)
        read = readEntityRows(database, document["entities"]);
    return read.map([&] { return std::move(document); });
}

} // namespace garrison
