#pragma once

#include "core/export/ExportSource.h"

namespace garrison {

inline constexpr double kCentimetres = 100;

/// Whether the property's text is the key of a row in one of the DataTables.
bool isRowKey(const Property& property);
/// Whether it is in metres, or metres over a time, and so in Unreal in centimetres.
bool isLength(const Property& property);
/// As in "Placers.json".
std::string unrealTableFile(const Sheet& sheet);

std::string unrealRowsHeader(std::span<const Sheet> sheets);
std::string unrealActorsHeader(std::span<const Sheet> sheets);
/// The end of a header, such as "GarrisonRows", through which the import script learns which one was built.
std::string unrealStampStruct(std::string_view header, std::string_view stamp);

} // namespace garrison
