#pragma once

#include "core/layout/Entity.h"
#include "viewport/Layer.h"

namespace garrison {

enum class SwitchLook { Lever, Key, Lock };

/// `isNeeded`: something has it in its `needs`.
SwitchLook lookOfSwitch(const Entity& entity, bool isNeeded);
/// A used lever has been pulled over, and a used lock is open. The caller sets the position, yaw and name.
ModelInstance switchModel(SwitchLook look, bool isUsed);
QPixmap switchBadge(SwitchLook look, bool isSelected, bool isEnabled, double scale);

/// Metres from a switch to its badge.
inline constexpr float kAboveSwitch = 1.75f;

} // namespace garrison
