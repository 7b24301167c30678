#pragma once

#include "editor/workbench/Editing.h"

namespace garrison {

/// Fills the Edit, View, Place and Help menus and the toolbar. What the commands keep belongs to `owner`.
void addCommands(Editing& editing, QObject& owner);

/// Turns the camera to the selection, from where nothing hides it, or to the whole level.
void frameSelection(Editing& editing);

// The parts of addCommands().
void addEditCommands(Editing& editing, QObject& owner);
void addToolCommands(Editing& editing, QObject& owner, QToolBar& tools);
void addViewCommands(Editing& editing, QObject& owner, QToolBar& tools);

/// A checked menu item for `flag`, which is remembered between runs.
QAction* addToggle(Editing& editing, Menu menu, const QString& text, const QString& iconName,
                   const QKeySequence& shortcut, bool& flag);

} // namespace garrison
