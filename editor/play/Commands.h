#pragma once

// The Simulate menu and its toolbar.

#include "editor/play/Session.h"

class QMenu;
class QToolBar;

namespace garrison {

/// Play, pause, step and stop, with the speed and the choice of scenario.
void addTransport(Session& session, QToolBar& tools);
/// Adds the menu of things to pause on, and gives it.
QMenu& addBreakpoints(Session& session);
/// Damage, kill and call for the selection, also as the viewport's right-click menu.
void addInterventions(Session& session);
/// Asks for a name, and puts the chosen scenario in the layout.
void saveScenarioAs(Session& session);
/// A notice that the chosen recording is not in the layout yet, with a button that saves it.
void offerToSaveRecording(Session& session);
/// Adds to the chosen scenario, which grows to reach the frame meant.
void addExpectation(Session& session, const Expectation& expectation);
void addScenarioCommands(Session& session);

} // namespace garrison
