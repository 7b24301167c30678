#pragma once

#include "core/layout/Scenario.h"

class QMenu;
class QPoint;
class QString;

namespace garrison {

class Workbench;

/// Opens a scenario that is not in the layout, paused at `frame`. The same one again only seeks.
void openScenario(Workbench& workbench, const QString& title, Scenario scenario, int frame = 0);
/// Adds Play from here to a menu that was opened at that pixel of the viewport.
void offerPlayFromHere(Workbench& workbench, QMenu& menu, QPoint pixel);

} // namespace garrison
