#pragma once

#include "core/replay/Timeline.h"

namespace garrison {

/// The think in which a living enemy took its present move or, if it makes none for want of a spot, the one in which
/// it found none. Otherwise null. It lasts until the next seek.
const ThinkRecord* moveChoiceOf(Timeline& timeline, const Body& enemy);

/// The think in which a living enemy began its present ability, or the combo that has led to it. Null if it uses none,
/// or that was too long ago. It lasts until the next seek.
const ThinkRecord* abilityChoiceOf(Timeline& timeline, const Body& enemy);

/// The winner first.
std::vector<const SpotScore*> spotsByScore(const MoveRecord& move);

} // namespace garrison
