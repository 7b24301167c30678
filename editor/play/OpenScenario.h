#pragma once

#include "core/layout/Scenario.h"

class QString;

namespace garrison {

class Workbench;

/// Opens a scenario that is not in the layout, paused at `frame`. The same one again only seeks.
void openScenario(Workbench& workbench, const QString& title, Scenario scenario, int frame = 0);

} // namespace garrison
