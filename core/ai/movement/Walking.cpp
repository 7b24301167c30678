#include "core/ai/movement/Walking.h"

#include "core/ai/movement/Courses.h"

namespace garrison {

void turnTowards(Body& body, Vec2 facing, int frames)
{
    // The sine and cosine of 9°, which makes 540° a second.
    constexpr Vec2 kTurnPerFrame{0.15643447f, 0.98768834f};
    for (int i = 0; i < frames && body.facing != facing; ++i) {
        if (glm::dot(body.facing, facing) >= kTurnPerFrame.y) {
            body.facing = facing;
        } else {
            const float side = cross(facing, body.facing) >= 0 ? 1.0f : -1.0f;
            body.facing = glm::normalize(turned(body.facing, {side * kTurnPerFrame.x, kTurnPerFrame.y}));
        }
    }
}

void passWaypoint(const Frame& frame, Body& character)
{
    Course& course = frame.state.mindOf(character).course;
    const Waypoint passed = course.ahead().front();
    ++course.next;
    if (passed.way != kNone) {
        const NavView& nav = frame.navOf(character);
        const NavPoint end = nav.graph().endOf(passed.way);
        if (!nav.isOpenWay(passed.way) || !nav.isOpen(end.cell)) {
            halt(frame, character);
            return;
        }
        course.onLink = true;
        course.linkEnd = end.position;
        character.cell = end.cell;
    }
    if (course.next < course.count)
        return;
    if (passed.remaining > 0)
        return extendCourse(frame, character);
    course.active = false;
    course.hasArrived = true;
}

void glide(const Frame& frame, Body& character, float length)
{
    Course& course = frame.state.mindOf(character).course;
    const float distance = glm::distance(character.position, course.linkEnd);
    course.onLink = distance > length;
    character.position =
        course.onLink ? glm::mix(character.position, course.linkEnd, length / distance) : course.linkEnd;
}

} // namespace garrison
