#pragma once

// What a consideration's input can come to, whoever is measured.

#include "core/layout/Consideration.h"

namespace garrison {

struct MeasureRange {
    double least = 0;
    double most = 1;
    bool isWhole = false; ///< It is a count, or a yes or no.
};

MeasureRange rangeOf(Measure input);

/// Values in `range` that have every mix of vetoes that it has, from considerations that all measure the same thing.
std::vector<double> tellingValues(std::span<const Consideration> considerations, MeasureRange range);

} // namespace garrison
