#pragma once

#include "core/nav/BakeSettings.h"
#include "core/nav/NavView.h"

namespace garrison {

/// The steps of a way that someone cannot take, in order.
struct Shortfall {
    Array<int> links; ///< Authored ones whose filters do not pass it.
    Array<Leap> leaps; ///< Those that are beyond it.
};

/// What keeps someone of agility `own` from the way between two points that asks the least more of it. Empty if no
/// link, and no plausible leap near the two, makes a way.
Shortfall findShortfall(const Level& level, const BakeSettings& settings, const NavView& view, Agility own,
                        NavPoint from, NavPoint to);

} // namespace garrison
