#pragma once

#include "core/base/Result.h"
#include "core/layout/Json.h"

#include <string_view>

namespace garrison {

inline constexpr int kDeepestJson = 64;
inline constexpr int kMostJsonKeys = 10'000; ///< In one object.

/// Reads JSON as people type it: with a byte-order mark, comments and trailing commas. An error names the line.
Result<Json> parseJson(std::string_view text);

/// The text of a file: a field a line, so that changes merge, but a position or a short list on one. Loses no digits.
std::string formatJson(const Json& json);
/// One line without its end, for results: 0.4f is written 0.4, and what was computed keeps 4 decimals, or 6 below 1.
std::string jsonLine(Json json);
/// The rounding that jsonLine() does.
double withoutNoise(double number);

/// The text with U+FFFD in place of each byte that is not UTF-8.
std::string validUtf8(std::string_view text);

} // namespace garrison
