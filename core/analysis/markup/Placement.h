#pragma once

#include "core/analysis/reports/Report.h"
#include "core/layout/Layout.h"

namespace garrison {

struct MarkupWish {
    std::string set;
    /// For the best markup, as a mean over the player's facings, from every spot of the arena and in every phase.
    float score = 0.3f;
    bool replaces = false; ///< The set's present markup goes.
};

struct MarkupPlacement {
    Array<Position> spots;
    Array<std::string> replaced; ///< Names.
    Array<std::string> kept; ///< Those that were to be replaced, but belong to a phase.
    float area = 0; ///< Of the arena, in square metres,
    float areaShort = 0; ///< and of the part from which no markup can reach the score.
    float worstBefore = 0; ///< The lowest score from any spot.
    float worstAfter = 0;

    std::string words(const MarkupWish& wish) const;
};

/// As few spots as it can find that grant the wish. None of them can be done without, though another choice may be
/// smaller still.
Result<MarkupPlacement> placeMarkup(const std::shared_ptr<const World>& world, const MarkupWish& wish,
                                    const ReportOptions& options = {}, const Progress& progress = {});
/// Makes the change in a resolved layout, and gives the new entities' names.
std::vector<std::string> applyPlacement(Layout& layout, const MarkupWish& wish, const MarkupPlacement& placement);

} // namespace garrison
