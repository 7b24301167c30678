#include "core/store/sqlite/RecordTable.h"

#include "core/layout/json/JsonText.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

bool isJsonText(const Property& property)
{
    return property.listDepth > 0 || property.type == ValueType::Record || property.type == ValueType::Object;
}

std::string_view sqlTypeOf(const Property& property)
{
    if (isJsonText(property) || property.type == ValueType::Text || property.type == ValueType::Choice)
        return "TEXT";
    if (property.type == ValueType::Bool || property.type == ValueType::Integer)
        return "INTEGER";
    return property.choices.empty() ? "REAL" : "NUMERIC";
}

void bindCell(SQLite::Statement& statement, int index, const Json& value)
{
    if (value.is_null())
        statement.bind(index);
    else if (value.is_boolean())
        statement.bind(index, value.get<bool>() ? 1 : 0);
    else if (value.is_number())
        statement.bind(index, value.get<double>());
    else
        statement.bind(index, value.is_string() ? value.get<std::string>() : value.dump());
}

Result<Json> cellValue(const SQLite::Column& cell)
{
    if (cell.isNull())
        return Json();
    if (cell.isInteger())
        return Json(cell.getInt64());
    if (cell.isFloat())
        return std::isfinite(cell.getDouble()) ? Result<Json>(cell.getDouble()) : fail("is infinite");
    const std::string text = cell.getString();
    return validUtf8(text) == text ? Result<Json>(text) : fail("is not UTF-8 text");
}

} // namespace

RecordTable::RecordTable(std::string name, std::string key, const PropertyTable& table, std::size_t firstProperty)
    : m_name(std::move(name))
    , m_key(std::move(key))
{
    for (const Property& property : std::span(table.properties).subspan(firstProperty)) {
        const Json byDefault = table.defaultOf(property);
        if (property.type != ValueType::Vector || isJsonText(property)) {
            m_columns.push_back({std::string(property.name), &property, std::nullopt, byDefault});
            continue;
        }
        for (std::size_t axis = 0; axis < 3; ++axis)
            m_columns.push_back({fmt::format("{}_{}", property.name, "xyz"[axis]), &property, axis, byDefault});
    }
}

RecordTable::~RecordTable() = default;

void RecordTable::create(SQLite::Database& database)
{
    std::string columns = m_key.empty() ? "" : m_key + ", ";
    std::string slots = m_key.empty() ? "" : "?, ";
    for (const Column& column : m_columns) {
        columns += fmt::format("\"{}\" {}, ", column.name, sqlTypeOf(*column.property));
        slots += "?, ";
    }
    database.exec(fmt::format("CREATE TABLE \"{}\" ({}extra TEXT)", m_name, columns));
    m_insert =
        std::make_unique<SQLite::Statement>(database, fmt::format("INSERT INTO \"{}\" VALUES ({}?)", m_name, slots));
}

Json RecordTable::takeFields(Json& record) const
{
    Json fields = Json::object();
    for (const Column& column : m_columns) {
        if (const auto found = record.find(column.property->name); found != record.end()) {
            fields[found.key()] = std::move(*found);
            record.erase(found);
        }
    }
    return fields;
}

void RecordTable::insert(const Json& key, Json record)
{
    int index = 0;
    if (!m_key.empty())
        bindCell(*m_insert, ++index, key);
    const Json fields = takeFields(record);
    for (const Column& column : m_columns) {
        const auto found = fields.find(column.property->name);
        const Json& value = found == fields.end() ? column.byDefault : *found;
        bindCell(*m_insert, ++index, column.axis && value.is_array() ? value[*column.axis] : value);
    }
    bindCell(*m_insert, ++index, record.empty() ? Json() : record);
    m_insert->exec();
    m_insert->reset();
}

Result<> RecordTable::readCell(Json& record, const std::string& name, Json cell) const
{
    const auto column = std::ranges::find(m_columns, name, &Column::name);
    const bool isKnown = column != m_columns.end();
    if (cell.is_string() && (isKnown ? isJsonText(*column->property) : name == "extra")) {
        auto parsed = parseJson(cell.get_ref<const std::string&>());
        if (!parsed)
            return fail(parsed.error());
        cell = std::move(*parsed);
    }
    if (!isKnown) {
        if (name == "extra" && cell.is_object())
            record.update(cell);
        else
            record[name] = std::move(cell);
        return {};
    }
    const std::string field(column->property->name);
    if (column->property->type == ValueType::Bool && (cell == 0 || cell == 1))
        cell = cell == 1;
    if (!column->axis) {
        if (cell != column->byDefault || column->property->isRequired)
            record[field] = std::move(cell);
        return {};
    }
    if (!record[field].is_array())
        record[field] = column->byDefault;
    record[field][*column->axis] = std::move(cell);
    return {};
}

Result<std::vector<RecordTable::Row>> RecordTable::readAll(SQLite::Database& database) const
{
    std::vector<Row> rows;
    if (!database.tableExists(m_name))
        return rows;
    const std::string keyName = m_key.substr(0, m_key.find(' '));
    SQLite::Statement query(database, fmt::format("SELECT * FROM \"{}\" ORDER BY rowid", m_name));
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(query.getColumnCount()));
    for (int i = 0; i < query.getColumnCount(); ++i)
        names.push_back(validUtf8(query.getColumnName(i)));
    while (query.executeStep()) {
        Row row{Json(), Json::object()};
        int index = 0;
        for (const std::string& name : names) {
            const Result<> read = cellValue(query.getColumn(index++)).and_then([&](Json cell) -> Result<> {
                if (name != keyName && !cell.is_null())
                    return readCell(row.record, name, std::move(cell));
                if (name == keyName)
                    row.key = std::move(cell);
                return {};
            });
            if (!read)
                return failIn(fmt::format("table {}, row {}, {}", m_name, rows.size() + 1, name), read.error());
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

} // namespace garrison
