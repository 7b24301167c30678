#pragma once

// The window that edits enemy types, ability sets, rules, factions and settings. It stays open beside the main one.

#include "editor/workbench/Editing.h"

namespace garrison {

/// At the selected placer's type, if there is one.
void showEnemyType(Editing& editing);
/// Adds an enemy like that one, and shows it with its name ready to be typed over.
void showNewEnemyLike(Editing& editing, const std::string& type);
void showLayoutSettings(Editing& editing);

} // namespace garrison
