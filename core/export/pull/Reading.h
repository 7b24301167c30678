#pragma once

// What a file of an export says, in our axes, units and spellings. A reader only translates: a value that makes no
// sense passes as it is, and is refused if it turns out to be an edit.

#include "core/export/ExportSource.h"

#include <nlohmann/json.hpp>

#include <set>

namespace garrison {

/// One entity or definition, or the settings.
struct PulledRow { // NOLINT(bugprone-exception-escape): a Json is moved without throwing.
    const Sheet* sheet = nullptr; ///< One of blankSheets().
    std::string place; ///< For messages, as in "placer.csv: line 3".
    std::string label; ///< What the other program calls it.
    std::string key; ///< How the references in the files spell it.
    Json fields = Json::object(); ///< Those that the file has, and `name`.
    /// The fields that its transform and shapes amount to. An edit to these wins over one to `fields`.
    Json geometry = Json::object();

    /// Empty if it has no such text.
    std::string text(const char* field) const;
};

struct Reading {
    std::vector<PulledRow> rows;
    /// The sheets of definitions that are there, even if empty. One that a program dropped deletes nothing.
    std::set<const Sheet*> definitionSheets;
    /// What is there and cannot come back.
    std::vector<std::string> notes;
};

/// What a program does to the values that nobody edits.
struct Habits {
    double precision = 0; ///< The share of a number that it may lose.
    bool isSpreadsheet = false; ///< It takes text for numbers, and a decimal point for a thousands separator.
    bool altersNames = false; ///< It cuts a long name short, and numbers one that is taken.
};

/// Of a 32-bit float after a few operations.
inline constexpr double kFloatPrecision = 5e-7;

struct ExportReader {
    /// An error need not name the file.
    Result<Reading> (*read)(const std::string& file, std::string_view bytes);
    Habits habits;
};

/// Translates one value that is no list or record. May be empty.
using ScalarReader = std::function<Json(const Property&, const Json&)>;

/// Whether two keys or keywords differ only in letter case, spaces and underscores.
bool isSameWord(std::string_view a, std::string_view b);
/// Null if the object has no such word as a key, or is no object.
const Json* memberLike(const Json& object, std::string_view word);
/// The value, or the list or object that it spells if it is text.
Json unwrapped(const Json& value);

/// `keepsUnknown` is for a file in which a nested record's unknown field was typed by a person.
Json readValue(const Property& property, const Json& value, const ScalarReader& scalar, bool keepsUnknown = false);
PulledRow readRow(const Sheet& sheet, std::string place, const std::string& label, const Json& fields,
                  const ScalarReader& scalar);

} // namespace garrison
