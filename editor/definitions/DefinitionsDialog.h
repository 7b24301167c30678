#pragma once

// The window that edits enemy types, ability sets, rules, factions and settings. It stays open beside the main one.

#include "editor/workbench/Editing.h"

namespace garrison {

/// At the selected placer's type, if there is one.
void showEnemyType(Editing& editing);
void showLayoutSettings(Editing& editing);

} // namespace garrison
