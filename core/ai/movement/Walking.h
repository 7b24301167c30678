#pragma once

// What enemies and players have in common as they move.

#include "core/ai/Frame.h"

namespace garrison {

/// Turns towards that facing, as far as a character can in that many frames.
void turnTowards(Body& body, Vec2 facing, int frames);

/// Lets the next frame's triggers see the way that it has just come.
inline void leaveTrail(const Frame& frame, Body& character, Vec3 from)
{
    character.trailFrom = from;
    character.trailUntil = frame.now() + 1;
}
/// Moves on from the waypoint that it is at: onto a link, to the next stretch, or to the end of its course.
void passWaypoint(const Frame& frame, Body& character);
/// Moves that far along the link or flight that it is on.
void glide(const Frame& frame, Body& character, float length);

} // namespace garrison
