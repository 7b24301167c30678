#pragma once

// Values as a .tscn file spells them, in Godot 3 and 4 alike.

#include "core/export/ExportSource.h"

namespace garrison {

/// Keys, and the text of their values.
using GodotFields = std::vector<std::pair<std::string, std::string>>;

std::string godotString(std::string_view text);
/// "x, y, z".
std::string godotNumbers(Position v);
std::string godotDictionary(const GodotFields& fields);

/// Every field, with points as Vector3. A local point is in the space of a node that faces its -Z.
GodotFields godotFields(const PropertyTable& table, const Record& record);

} // namespace garrison
