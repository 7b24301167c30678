#pragma once

#include "editor/workbench/Editing.h"

namespace garrison {

/// Adds the panels and dialogs that edit the layout.
void addPanels(Editing& editing);

QWidget* makePalette(Editing& editing);
QWidget* makeOutliner(Editing& editing);
QWidget* makeInspector(Editing& editing);
QWidget* makeProblemsPanel(Editing& editing);
QWidget* makeWiringPanel(Editing& editing);

} // namespace garrison
