#include "core/export/pull/Reading.h"
#include "core/export/pull/Spreadsheet.h"

#include <algorithm>

namespace garrison {

namespace {

/// Excel saves what a cell shows, which is nine digits or so.
constexpr double kCellPrecision = 1e-8;

struct CsvColumn {
    const Property* property = nullptr; ///< Null for a definition's name, and for a column of the designer's own.
    int axis = -1; ///< If it is a part of the position.
    bool isName = false;

    bool holdsNumbers() const
    {
        const auto isPlain = [&](ValueType type) { return property->type == type && property->listDepth == 0; };
        return axis >= 0 || (property && (isPlain(ValueType::Number) || isPlain(ValueType::Integer)));
    }
    bool operator==(const CsvColumn&) const = default;
};

CsvColumn columnNamed(const Sheet& sheet, std::string_view title)
{
    if (isSameWord(title, "name"))
        return {.isName = true};
    for (std::size_t axis = 0; axis < 3 && sheet.kind; ++axis) {
        if (isSameWord(title, std::string_view("xyz").substr(axis, 1)))
            return {sheet.table->find("position"), static_cast<int>(axis)};
    }
    for (const Property& property : sheet.table->properties) {
        if (isSameWord(title, property.name))
            return {&property};
    }
    return {};
}

/// Undoes the export's guard against formulas.
std::string textIn(std::string_view cell)
{
    return std::string(cell.substr(cell.starts_with('\'') ? 1 : 0));
}

/// A spreadsheet curls the quotes that are typed into it.
Json structureIn(std::string text)
{
    if (Json parsed = unwrapped(text); parsed.is_structured())
        return parsed;
    for (const std::string_view curled : {"\u201C", "\u201D", "\u201E"}) {
        for (std::size_t at = text.find(curled); at != std::string::npos; at = text.find(curled, at))
            text.replace(at, curled.size(), "\"");
    }
    return text;
}

Json valueIn(std::string_view cell, const CsvColumn& column, const Sheet& sheet, const NumberStyle& style)
{
    const Property& property = *column.property;
    const bool isList = property.listDepth > 0;
    const bool isText = property.type == ValueType::Text && !isList;
    const std::string text = textIn(isText && property.names == Names::Nothing ? cell : trimmedCell(cell));
    if (text.empty() && column.axis >= 0)
        return text;
    if (text.empty())
        return isText && !property.isOptional ? Json("") : readValue(property, sheet.table->defaultOf(property), {});
    if (isText)
        return text;
    if (column.holdsNumbers())
        return style.numberIn(text).value_or(text);
    if (const auto truth = property.type == ValueType::Bool && !isList ? truthIn(text) : std::nullopt)
        return *truth;
    return readValue(property, property.type == ValueType::Choice && !isList ? Json(text) : structureIn(text), {},
                     true);
}

/// A sum or an average under the table.
bool isSummary(const PulledRow& row, const CsvLine& line, const NumberStyle& style)
{
    constexpr std::string_view kTitles[] = {"",        "total", "totals", "grand total", "sum",
                                            "average", "mean",  "summe",  "gesamt",      "mittelwert"};
    const auto isTitle = [&](std::string_view cell) {
        return std::ranges::any_of(kTitles, [&](auto title) { return isSameWord(trimmedCell(cell), title); });
    };
    return isTitle(row.label) && row.text("id").empty()
        && std::ranges::all_of(line.cells, [&](const auto& cell) { return isTitle(cell) || style.numberIn(cell); });
}

Result<std::vector<CsvColumn>> columnsOf(const Sheet& sheet, const CsvTable& table, const std::string& file,
                                         std::vector<std::string>& notes)
{
    std::vector<CsvColumn> columns;
    for (const std::string& title : table.columns) {
        const CsvColumn column = columnNamed(sheet, title);
        if (column != CsvColumn() && std::ranges::count(columns, column) > 0)
            return fail("has the column \"{}\" twice", title);
        if (column == CsvColumn() && !title.empty()) {
            notes.push_back(
                fmt::format("{}: the column \"{}\" is no field, and the next export leaves it out", file, title));
        }
        columns.push_back(column);
    }
    const auto axes = std::ranges::count_if(columns, [](const CsvColumn& column) { return column.axis >= 0; });
    if (axes == 1 || axes == 2)
        return fail("needs all of the columns x, y and z, or none");
    return columns;
}

Result<Reading> readCsv(const std::string& file, std::string_view bytes)
{
    const auto sheet = std::ranges::find(blankSheets(), file, [](const Sheet& s) { return s.singular + ".csv"; });
    if (sheet == blankSheets().end())
        return Reading();
    Reading reading{.definitionSheets = {&*sheet}};
    const Result<CsvTable> table = parseCsv(bytes);
    const auto columns = table ? columnsOf(*sheet, *table, file, reading.notes) : fail(table.error());
    if (!columns)
        return fail(columns.error());

    NumberStyle style(table->separator);
    for (const CsvLine& line : table->lines) {
        if (line.cells.size() < columns->size()) {
            return fail("line {} has {} of the {} cells that the header has", line.number, line.cells.size(),
                        columns->size());
        }
        for (std::size_t i = 0; i < line.cells.size(); ++i) {
            if (i >= columns->size() && !trimmedCell(line.cells[i]).empty())
                return fail("line {} has more cells than the header. Is there a decimal comma without quotes?",
                            line.number);
            if (i < columns->size() && (*columns)[i].holdsNumbers())
                style.learnFrom(line.cells[i]);
        }
    }
    for (const CsvLine& line : table->lines) {
        PulledRow row{&*sheet, fmt::format("{}: line {}", file, line.number)};
        for (std::size_t i = 0; i < columns->size(); ++i) {
            const CsvColumn& column = (*columns)[i];
            if (column.isName) {
                row.fields["name"] = row.label = row.key = textIn(line.cells[i]);
            } else if (column.property) {
                Json& field = row.fields[column.property->name];
                (column.axis < 0 ? field : field[static_cast<std::size_t>(column.axis)]) =
                    valueIn(line.cells[i], column, *sheet, style);
            }
        }
        // A row that is typed in may leave out its height, say. An exported one has lost a number.
        for (std::size_t axis = 0; axis < 3 && row.fields.contains("position") && row.text("id").empty(); ++axis) {
            if (Json& part = row.fields["position"][axis]; part == Json(""))
                part = 0;
        }
        if (isSummary(row, line, style))
            reading.notes.push_back(row.place + " is taken for a total, and left out");
        else
            reading.rows.push_back(std::move(row));
    }
    return reading;
}

} // namespace

const ExportReader kCsvReader{readCsv, {.precision = kCellPrecision, .isSpreadsheet = true}};

} // namespace garrison
