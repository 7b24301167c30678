#include "core/export/ExportSource.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace garrison {

namespace {

/// An apostrophe in front keeps a spreadsheet from running the text. Text that starts with one gets another, so that a
/// reader can always take the first away.
std::string csvText(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(' ');
    const bool isFormula =
        first != std::string_view::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
    std::string cell = isFormula || text.starts_with('\'') ? "\"'" : "\"";
    for (const char c : text)
        cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

std::string csvCell(const Json& value)
{
    if (value.is_string())
        return csvText(value.get_ref<const std::string&>());
    if (value.is_structured())
        return csvText(value.dump());
    return value.is_null() ? "" : value.dump();
}

/// The name comes first, and the position as three columns.
std::vector<std::string> csvLine(const Sheet& sheet, const SheetRow* row)
{
    const Json fields = row ? sheet.table->write(*row->record, Notation::Resolved) : Json();
    std::vector<std::string> cells{row ? csvText(row->name) : "name"};
    for (const Property& property : sheet.table->properties) {
        if (property.name == "position") {
            for (std::size_t axis = 0; axis < 3; ++axis)
                cells.push_back(row ? csvCell(fields[property.name][axis]) : std::string(1, "xyz"[axis]));
        } else if (property.name != "name") {
            cells.push_back(row ? csvCell(fields[property.name]) : std::string(property.name));
        }
    }
    return cells;
}

} // namespace

std::vector<ExportFile> exportCsv(const ExportSource& source)
{
    std::vector<ExportFile> files;
    for (const Sheet& sheet : source.sheets()) {
        // Without the byte-order mark, Excel reads UTF-8 as the system's code page.
        std::string text = fmt::format("\xEF\xBB\xBF{}\r\n", fmt::join(csvLine(sheet, nullptr), ","));
        for (const SheetRow& row : sheet.rows)
            text += fmt::format("{}\r\n", fmt::join(csvLine(sheet, &row), ","));
        files.push_back({sheet.singular + ".csv", std::move(text)});
    }
    return files;
}

} // namespace garrison
