#pragma once

// CSV as spreadsheets save it, in any language.

#include "core/base/Result.h"
#include "core/layout/Json.h"

#include <optional>
#include <string_view>
#include <vector>

namespace garrison {

struct CsvLine {
    int number = 0; ///< Of the line of the file on which it starts.
    std::vector<std::string> cells;
};

struct CsvTable {
    char separator = ',';
    std::vector<std::string> columns; ///< Without blanks round them.
    std::vector<CsvLine> lines; ///< Those under the header that are not empty.
};

/// The header is the first line with a cell `name`, and its separator is the file's.
Result<CsvTable> parseCsv(std::string_view bytes);

/// Without spaces and no-break spaces at its ends.
std::string_view trimmedCell(std::string_view cell);
std::optional<bool> truthIn(std::string_view cell);

/// Reads a file's numbers. Whether "1,234" is more than a thousand is told by those that can be read only one way.
class NumberStyle {
public:
    explicit NumberStyle(char separator)
        : m_separator(separator)
    {
    }

    void learnFrom(std::string_view cell);
    /// Empty if it is no number, or could be either of two.
    std::optional<Json> numberIn(std::string_view cell) const;

private:
    char m_separator;
    bool m_hasDecimalPoints = false;
    bool m_hasDecimalCommas = false;
};

/// Whether a spreadsheet would save the one cell as the other, as it does "007" as "7".
bool isRetyped(std::string_view was, std::string_view now);
/// Whether `now` is `was` with its decimal point taken for a thousands separator, as 1375 is 1.375.
bool hasLostItsPoint(double was, double now);

} // namespace garrison
