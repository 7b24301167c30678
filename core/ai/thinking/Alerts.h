#pragma once

// How an enemy that has found someone lets others know: its friends within alert_range, and its placer's on_alert.

#include "core/ai/Frame.h"

namespace garrison {

/// For an enemy that has just gone from no target to having one.
void raiseAlert(const Frame& frame, const Body& enemy, const BlockerRecord& blocker);
/// Gives those targets to friends, once everyone has thought.
void deliverAlerts(const Frame& frame);
/// Makes the on_alert calls of those whose tables have just gained their first character. A call may remove an enemy,
/// so these wait for the end of a stage.
void soundAlarms(const Frame& frame);

} // namespace garrison
