#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// Where a character's way leads next.
struct WayAhead {
    std::optional<Vec3> waypoint; ///< Empty if it means to stand.
    const Leap* leap = nullptr; ///< The one that it is in.
    std::optional<Vec3> nextEnd; ///< Set if it leaves the ground at the waypoint: where it comes down.
    const Leap* nextLeap = nullptr; ///< How, unless that is by a link.
};

inline WayAhead wayAheadOf(const World& world, const Body& character, const Course& course)
{
    WayAhead ahead{.leap = world.leapOf(character.type, course.leap)};
    if (!course.active)
        return ahead;
    const Waypoint next = course.ahead().empty() ? Waypoint{course.goal} : course.ahead().front();
    ahead.waypoint = next.position;
    if (next.way != kNone) {
        ahead.nextLeap = world.leapOf(character.type, next.way / 2);
        ahead.nextEnd = world.navGraphs[world.types[character.type].agent]->endOf(next.way).position;
    }
    return ahead;
}

} // namespace garrison
