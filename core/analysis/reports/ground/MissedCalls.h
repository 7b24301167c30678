#pragma once

#include "core/analysis/reports/ground/Progression.h"

#include <functional>

namespace garrison {

/// The progression with those calls never made.
using SolveWithout = std::function<Progression(const Array<EdgeId>& withheld)>;

/// The calls that find their target disabled in every order of play, in rising order. It may miss some, and names none
/// that could be heard.
Array<EdgeId> findMissedCalls(const World& world, const SolveWithout& solveWithout);

} // namespace garrison
