#include "core/ai/movement/Walking.h"

#include "core/ai/movement/Courses.h"

namespace garrison {

void turnTowards(const BodyType& type, Body& body, Vec2 facing, int frames)
{
    const Vec2 step = type.turnPerFrame;
    for (int i = 0; i < frames && body.facing != facing; ++i) {
        if (glm::dot(body.facing, facing) >= step.y) {
            body.facing = facing;
        } else {
            const float side = cross(facing, body.facing) >= 0 ? 1.0f : -1.0f;
            body.facing = glm::normalize(turned(body.facing, {side * step.x, step.y}));
        }
    }
}

float speedWithin(const BodyType& type, Vec2 velocity, Vec2 direction, float seconds)
{
    // A gentle turn costs no speed, a right angle costs some, and turning back costs all of it.
    constexpr float kKeptAtARightAngle = 0.7f;
    if (type.acceleration <= 0)
        return kInfinity;
    const float kept =
        glm::clamp(glm::dot(directionOr(velocity, direction), direction) + kKeptAtARightAngle, 0.0f, 1.0f);
    return glm::length(velocity) * kept + type.acceleration * seconds;
}

bool enterLink(const Frame& frame, Body& character, int way)
{
    const NavView& nav = frame.navOf(character);
    const NavPoint end = nav.graph().endOf(way);
    if (!nav.isOpenWay(way) || !nav.isOpen(end.cell))
        return false;
    Course& course = frame.state.mindOf(character).course;
    course.onLink = true;
    course.linkEnd = end.position;
    character.cell = end.cell;
    if (nav.graph().links[way / 2].leap) {
        course.leap = way / 2;
        course.leaptAt = frame.now();
        course.leaptFrom = character.position;
    }
    return true;
}

void passWaypoint(const Frame& frame, Body& character)
{
    Course& course = frame.state.mindOf(character).course;
    const Waypoint passed = course.ahead().front();
    ++course.next;
    if (passed.way != kNone && !enterLink(frame, character, passed.way))
        return halt(frame, character);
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
    if (const Leap* leap = frame.world.leapOf(character.type, course.leap)) {
        const float seconds = static_cast<float>(frame.now() - course.leaptAt) / kFramesPerSecond;
        const auto position =
            leap->positionAfter(seconds, frame.typeOf(character).speed, course.leaptFrom, course.linkEnd);
        character.position = position.value_or(course.linkEnd);
        course.onLink = position.has_value();
        course.leap = position ? course.leap : kNone;
        return;
    }
    const float distance = glm::distance(character.position, course.linkEnd);
    course.onLink = distance > length;
    character.position =
        course.onLink ? glm::mix(character.position, course.linkEnd, length / distance) : course.linkEnd;
}

} // namespace garrison
