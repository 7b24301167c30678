#pragma once

// Values as Godot's scenes and Python spell them. Both are JSON with additions.

#include "core/base/Result.h"
#include "core/layout/Json.h"

#include <optional>
#include <string_view>

namespace garrison {

/// Takes one value from the start of `text`, which is left after it or at the mistake. A constructor, as in
/// `Vector3(1, 2, 3)`, gives the list of its arguments.
Result<Json> takeLiteral(std::string_view& text);
/// The same for a text that holds nothing else.
Result<Json> parseLiteral(std::string_view text);

/// Empty unless the whole text is a number, with a decimal point if any. Digits alone give an integer.
std::optional<Json> parseNumber(std::string_view text);

} // namespace garrison
