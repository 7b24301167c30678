#include "core/export/pull/Spreadsheet.h"

#include "core/export/pull/Literal.h"
#include "core/export/pull/Reading.h"
#include "core/layout/json/JsonText.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace garrison {

namespace {

Result<std::vector<CsvLine>> splitCsv(std::string_view text, char separator)
{
    std::vector<CsvLine> lines{{1, {""}}};
    int number = 1;
    bool isQuoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        const char next = i + 1 < text.size() ? text[i + 1] : '\0';
        const bool endsLine = c == '\n' || (c == '\r' && next != '\n');
        number += endsLine ? 1 : 0;
        std::string& cell = lines.back().cells.back();
        if (isQuoted && c == '"' && next == '"') {
            cell += text[++i];
        } else if (c == '"' && (isQuoted || trimmedCell(cell).empty())) {
            cell.resize(isQuoted ? cell.size() : 0);
            isQuoted = !isQuoted;
        } else if (!isQuoted && c == separator) {
            lines.back().cells.emplace_back();
        } else if (!isQuoted && endsLine) {
            lines.push_back({number, {""}});
        } else if (c != '\r' || next != '\n') {
            cell += c;
        }
    }
    if (isQuoted)
        return fail("line {}: a quote is never closed", lines.back().number);
    std::erase_if(lines, [](const CsvLine& line) {
        return std::ranges::all_of(line.cells, [](const std::string& cell) { return trimmedCell(cell).empty(); });
    });
    return lines;
}

bool isHeader(const CsvLine& line)
{
    return line.cells.size() > 1
        && std::ranges::any_of(line.cells, [](const auto& cell) { return isSameWord(trimmedCell(cell), "name"); });
}

void replaceAllIn(std::string& text, std::string_view from, std::string_view to)
{
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
}

/// With a plain minus, and without the spaces or apostrophes that some languages put between thousands.
std::string bareNumber(std::string_view cell)
{
    std::string text(trimmedCell(cell));
    replaceAllIn(text, "\u2212", "-");
    for (const std::string_view gap : {" ", "\u00A0", "\u202F", "'", "\u2019"}) {
        for (std::size_t at = text.find(gap); at != std::string::npos; at = text.find(gap, at)) {
            const std::size_t start = at + gap.size();
            if (std::min(text.find_first_not_of("0123456789", start), text.size()) != start + 3)
                break;
            text.erase(at, gap.size());
        }
    }
    return text;
}

/// Whether `mark` could stand between the thousands of this whole number.
bool isInThousands(std::string_view text, char mark)
{
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    for (std::size_t i = 0; i < text.size(); ++i) {
        if ((text.size() - i) % 4 == 0 ? text[i] != mark : text[i] < '0' || text[i] > '9')
            return false;
    }
    return text.size() > 4 && text.front() != '0' && text.front() != mark;
}

std::optional<Json> numberWith(char decimalMark, std::string text)
{
    const char other = decimalMark == '.' ? ',' : '.';
    const std::size_t end = std::min(text.find(decimalMark), text.size());
    if (text.find(other) != std::string::npos
        && (text.rfind(other) > end || !isInThousands(std::string_view(text).substr(0, end), other)))
        return std::nullopt;
    std::erase(text, other);
    std::ranges::replace(text, ',', '.');
    return parseNumber(text);
}

} // namespace

Result<CsvTable> parseCsv(std::string_view bytes)
{
    if (validUtf8(bytes) != bytes || bytes.find('\0') != std::string_view::npos)
        return fail("is not UTF-8 text. Save it as \"CSV UTF-8\" in Excel, or with the character set UTF-8 in Calc.");
    bytes.remove_prefix(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    if (const std::size_t at = bytes.find("\n<<<<<<< "); at != std::string_view::npos)
        return fail("line {}: holds an unresolved merge conflict", 2 + std::ranges::count(bytes.substr(0, at), '\n'));
    std::optional<Error> firstError;
    for (const char separator : {',', ';', '\t'}) {
        Result<std::vector<CsvLine>> lines = splitCsv(bytes, separator);
        if (!lines) {
            firstError = firstError.value_or(lines.error());
            continue;
        }
        const auto header = std::ranges::find_if(*lines, isHeader);
        if (header == lines->end())
            continue;
        CsvTable table{separator, {}, {std::make_move_iterator(header + 1), std::make_move_iterator(lines->end())}};
        for (const std::string& cell : header->cells)
            table.columns.emplace_back(trimmedCell(cell));
        // A file that has a space after each separator.
        for (CsvLine& line : header->cells.back().starts_with(' ') ? std::span(table.lines) : std::span<CsvLine>()) {
            for (std::string& cell : line.cells)
                cell = std::string(trimmedCell(cell));
        }
        return table;
    }
    return firstError ? fail(*firstError)
                      : fail("has no header with a column \"name\", between commas, semicolons or tabs");
}

std::string_view trimmedCell(std::string_view cell)
{
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        for (const std::string_view blank : {" ", "\t", "\u00A0"}) {
            cell.remove_prefix(cell.starts_with(blank) ? blank.size() : 0);
            cell.remove_suffix(cell.ends_with(blank) ? blank.size() : 0);
        }
    }
    return cell;
}

std::optional<bool> truthIn(std::string_view cell)
{
    static constexpr std::pair<std::string_view, std::string_view> kWords[] = {
        {"true", "false"},      {"1", "0"},         {"yes", "no"},           {"wahr", "falsch"}, {"vrai", "faux"},
        {"verdadero", "falso"}, {"vero", "falso"},  {"verdadeiro", "falso"}, {"waar", "onwaar"}, {"sant", "falskt"},
        {"PRAWDA", "FAŁSZ"},    {"ИСТИНА", "ЛОЖЬ"},
    };
    for (const auto& [yes, no] : kWords) {
        if (equalsIgnoringCase(trimmedCell(cell), yes) || equalsIgnoringCase(trimmedCell(cell), no))
            return equalsIgnoringCase(trimmedCell(cell), yes);
    }
    return std::nullopt;
}

void NumberStyle::learnFrom(std::string_view cell)
{
    const bool fitsPoint = numberWith('.', bareNumber(cell)).has_value();
    const bool fitsComma = numberWith(',', bareNumber(cell)).has_value();
    m_hasDecimalPoints |= fitsPoint && !fitsComma;
    m_hasDecimalCommas |= fitsComma && !fitsPoint;
}

std::optional<Json> NumberStyle::numberIn(std::string_view cell) const
{
    const std::string text = bareNumber(cell);
    std::optional<Json> withPoint = numberWith('.', text);
    std::optional<Json> withComma = numberWith(',', text);
    if (!withPoint || !withComma || *withPoint == *withComma)
        return withPoint ? withPoint : withComma;
    // A spreadsheet with decimal commas keeps our "0.4" as text, so one file may have both.
    if (text.find(',') != std::string::npos)
        return m_hasDecimalCommas || m_separator == ';' ? withComma : std::nullopt;
    return !m_hasDecimalCommas && (m_hasDecimalPoints || m_separator != ';') ? withPoint : std::nullopt;
}

bool isRetyped(std::string_view was, std::string_view now)
{
    if (trimmedCell(was) == trimmedCell(now))
        return true;
    if (equalsIgnoringCase(was, "true") || equalsIgnoringCase(was, "false"))
        return truthIn(was) == truthIn(now);
    for (const char mark : {'.', ','}) {
        const auto before = numberWith(mark, std::string(was));
        for (const auto& after : {numberWith('.', std::string(now)), numberWith(',', std::string(now))}) {
            // What is shown with an exponent is saved with as few as three digits, and Excel keeps 15 of any number.
            const double precision = now.find('E') == std::string_view::npos ? 1e-14 : 5e-3;
            if (before && after
                && std::abs(before->get<double>() - after->get<double>()) <= precision * std::abs(after->get<double>()))
                return true;
        }
    }
    return false;
}

bool hasLostItsPoint(double was, double now)
{
    std::string digits = Json(was).dump();
    const std::size_t point = digits.find('.');
    if (point == std::string::npos || digits.size() - point - 1 < 3)
        return false;
    const auto whole = parseNumber(digits.erase(point, 1));
    return whole && std::abs(whole->get<double>() - now) <= 1e-14 * std::abs(now);
}

} // namespace garrison
