#pragma once

#include "core/export/ExportSource.h"

namespace garrison {

/// How an engine whose JSON reader fills plain structs wants its values.
struct Dialect {
    std::function<std::string(std::string_view)> key;
    /// For a Number, Text, Choice or Vector.
    std::function<Json(const Property&, const Json&)> scalar;
};

/// A record with every field present and of one type: no nulls (an unset number is -1), free-form objects as JSON text,
/// and the inner lists of a list of lists wrapped as {"items": […]}.
Json typedJson(const PropertyTable& table, const Record& record, const Dialect& dialect);

/// One that may be unset is brought between 0 and 360, so that it is never the -1 that stands for that.
double engineYaw(const Property& property, double degrees);
Position positionIn(const Json& vector);
/// Without the last digits' noise from a change of unit, and never -0.
double tidied(double number);

} // namespace garrison
