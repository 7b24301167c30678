#pragma once

namespace garrison {

class Workbench;
struct ReportOptions;

/// Asks for a markup set and a score, shows the spots on the level as they are found, and places them as one edit.
void askToPlaceMarkup(Workbench& workbench, const ReportOptions& options);

} // namespace garrison
