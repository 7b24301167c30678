#pragma once

// Characters that a game moves. The core still steers such an enemy: it makes its move along with the rest of the
// crowd, notes that as what it wants, and then puts the body back where the game has it.

#include "core/ai/Frame.h"

namespace garrison {

/// An enemy must be one that the game moves.
void takePose(const Frame& frame, Body& character, const Pose& pose);
/// A character that has had no pose for a moment stands still.
void agePose(const Frame& frame, Body& character);

/// Puts a posed enemy where the core takes its move from. It stays there until putPosedBack().
void beginTrialMove(const Frame& frame, Body& enemy);
/// Notes the move that it has made since, which covered that many frames.
void endTrialMove(const Frame& frame, const Body& enemy, int frames);
void putPosedBack(const Frame& frame);

} // namespace garrison
