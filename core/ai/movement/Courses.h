#pragma once

// Planning the way that a character walks, and keeping it good.

#include "core/ai/Frame.h"

namespace garrison {

/// A post or a route point is reached this near. Metres.
inline constexpr float kArrived = 0.5f;
/// This near its goal, a walker who is crowded out waits instead of pushing or going round. Metres.
inline constexpr float kNearGoal = 1.5f;

// Body::rank. A walker's is kWalkerRank plus the metres that it has left, so a queue is served from its front.
inline constexpr float kImmovableRank = 0;
inline constexpr float kGiantRank = 0.25f; ///< A walker's, to someone much smaller.
inline constexpr float kPressingRank = 0.4f;
inline constexpr float kEngagedRank = 0.5f;
inline constexpr float kWalkerRank = 1;
inline constexpr float kIdleRank = 1e4f;

struct Approach {
    /// It does not set out for a goal that is this near, in metres. From kArrived up, being crowded out of the last
    /// steps counts as arriving too.
    float within = 0.02f;
    bool asNearAsItCan = false; ///< If the goal is cut off.
    bool isShared = false; ///< Many may be heading for the same place.
};

/// Keeps the character on its way to the goal, planning again only if the course that it has will not do. The goal's
/// cell may be left out. Gives false, and halts, if it is there or cannot get there.
bool headFor(const Frame& frame, Body& character, NavPoint goal, Approach approach);
/// Plans the next stretch to the goal that it has.
void extendCourse(const Frame& frame, Body& character);
/// Ends the course short of a goal that others stand at. It looks again now and then.
void settle(const Frame& frame, Body& character);
/// A link that it is on is still finished.
void halt(const Frame& frame, Body& character);
/// Flies there in a straight line, or is there at once. Gives whether it is still on its way.
bool leaveGroundFor(const Frame& frame, Body& enemy, Vec3 place, bool atOnce);

/// Call after a change to its orders, or to whether it is on the ground.
void updateMayWalk(const Frame& frame, Body& enemy);

/// An enemy's own right of way, from what it has decided to do.
float rankOf(const Frame& frame, const Body& enemy);
/// Lets movement know whether the enemy has anywhere to go or anything to face.
void noteBusy(const Frame& frame, Body& enemy);

inline float remainingOn(const Course& course, Vec3 position)
{
    if (!course.active || course.next >= course.count)
        return 0;
    const Waypoint& next = course.ahead().front();
    return glm::distance(flat(position), flat(next.position)) + next.remaining;
}

} // namespace garrison
