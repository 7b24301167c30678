#pragma once

#include "core/export/ExportSource.h"

namespace garrison {

/// Whether the property's text is the key of a row in one of the DataTables.
bool isRowKey(const Property& property);

std::string unrealRowsHeader(std::span<const Sheet> sheets);
std::string unrealActorsHeader(std::span<const Sheet> sheets);

} // namespace garrison
