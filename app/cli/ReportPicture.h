#pragma once

#include <string>

namespace garrison {

struct HeatMap;
struct Report;

/// A PNG of a heat map from above, with its legend and findings. Of the storeys below a height in world space, each
/// square shows the worst. It needs a QGuiApplication, for its fonts.
std::string drawReportPng(const Report& report, const HeatMap& map, double below);

} // namespace garrison
