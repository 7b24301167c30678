#pragma once

#include "core/export/ExportSource.h"

namespace garrison {

/// Whether the property's text is the key of a row in one of the DataTables.
bool isRowKey(const Property& property);

std::string unrealRowsHeader(std::span<const Sheet> sheets);
std::string unrealActorsHeader(std::span<const Sheet> sheets);
/// The end of a header, such as "GarrisonRows", through which the import script learns which one was built.
std::string unrealStampStruct(std::string_view header, std::string_view stamp);

} // namespace garrison
