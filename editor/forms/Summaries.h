#pragma once

#include "core/layout/Property.h"

#include <QString>

namespace garrison {

/// Whether records of this table are long enough for a list to fold them.
bool hasSummary(const PropertyTable& table);
/// The line that stands for a folded record, as in "slam · melee 30 · then stamp".
QString summaryOf(const PropertyTable& table, const Record& record);

} // namespace garrison
