#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Keeps, ends or changes the move of an enemy that may walk, against the target of `threat`. Gives whether it is
/// making one now, and so does not close in.
bool makeMove(const Frame& frame, Body& enemy, const Threat& threat, bool gainedTurn, ThinkRecord* record);

} // namespace garrison
