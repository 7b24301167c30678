#pragma once

// What enemies and players have in common as they move.

#include "core/ai/Frame.h"

namespace garrison {

/// How near an attacker's axis may come to its target's, where their bodies touch at that distance. One whose reach
/// is shorter than the bodies allow must still get its blow in.
inline float nearestApproach(float touching, float strikeRange)
{
    return strikeRange > 0 ? std::min(touching, 0.75f * strikeRange) : touching;
}

/// Turns towards that facing, as far as a character can in that many frames.
void turnTowards(const BodyType& type, Body& body, Vec2 facing, int frames);
/// The most that its acceleration lets it do along `direction` after that many seconds, in metres a second.
float speedWithin(const BodyType& type, Vec2 velocity, Vec2 direction, float seconds);

/// Lets the next frame's triggers see the way that it has just come.
inline void leaveTrail(const Frame& frame, Body& character, Vec3 from)
{
    character.trailFrom = from;
    character.trailUntil = frame.now() + 1;
}
/// Sets out along a way of a link from where it stands. Gives false if the way is closed.
bool enterLink(const Frame& frame, Body& character, int way);
/// Moves on from the waypoint that it is at: onto a link, to the next stretch, or to the end of its course.
void passWaypoint(const Frame& frame, Body& character);
/// Moves that far along the link or flight that it is on. A drop, mantle or jump keeps its own time instead.
void glide(const Frame& frame, Body& character, float length);

} // namespace garrison
