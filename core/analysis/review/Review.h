#pragma once

#include "core/analysis/playtest/Playtest.h"
#include "core/analysis/reports/Report.h"

namespace garrison {

struct ReviewRequest {
    std::string title;
    std::shared_ptr<const World> world;
    ReportOptions reports;
    PlaytestOptions bot;
    int firstSeed = 1;
    int lastSeed = 4; ///< Below the first for no playtest.
    std::shared_ptr<const World> baseline; ///< If set, the playtests are compared with those of this.
    std::string baselineTitle;
};

struct ReviewPage {
    std::string html; ///< It has no script, and loads nothing.
    int findings = 0;
    int troubledRuns = 0;
};

/// As in "castle.json (hard)".
std::string titleWithVariant(const std::string& name, const std::string& variant);

/// Runs the usual reports and the playtests, and puts them on one page with their maps.
Result<ReviewPage> writeReview(const ReviewRequest& request, const Progress& progress = {});

} // namespace garrison
