#pragma once

#include "core/layout/Settings.h"

namespace garrison {

/// What a new layout starts with. A file leaves out the values that are Settings' own, so those can never change.
inline Settings settingsOfNewLayout()
{
    Settings settings;
    // A cell of 0.2 m closes a door of 1.1 m to a person, and steep or winding stairs.
    settings.nav.cellSize = 0.1;
    // Tiles stay 9.6 m wide, so that a level of any size needs no more of them.
    settings.nav.tileCells = 96;
    return settings;
}

} // namespace garrison
