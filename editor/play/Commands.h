#pragma once

// The Simulate menu and its toolbar.

#include "editor/play/Playback.h"

class QMenu;
class QToolBar;

namespace garrison {

/// Play, pause, step and stop, with the speed and the choice of scenario.
void addTransport(Playback& playback, QToolBar& tools);
/// The next and the previous breakpoint.
void addBreakpointSteps(Playback& playback);
/// Damage, kill, calls and orders for the selection, also as the viewport's right-click menu.
void addInterventions(Playback& playback);
/// To the millimetre, so that a saved scenario is easy to read.
Position recordedPosition(const World& world, Vec3 point);
/// About as loud as a thrown stone.
Step noiseAt(const World& world, Vec3 point);
/// Asks for a name, and puts the chosen scenario in the layout.
void saveScenarioAs(Playback& playback);
/// A notice that the chosen recording is not in the layout yet, with a button that saves it.
void offerToSaveRecording(Playback& playback);
/// Adds to the chosen scenario, which grows to reach the frame meant.
void addExpectation(Playback& playback, const Expectation& expectation);
void addScenarioCommands(Playback& playback);

} // namespace garrison
