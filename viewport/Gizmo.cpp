#include "viewport/Gizmo.h"

#include <algorithm>
#include <array>

namespace garrison {

namespace {

// Pixels.
constexpr float kArrowLength = 78;
constexpr float kArrowGap = 16;
constexpr float kDialRadius = 62;
constexpr float kGrabDistance = 8;

/// Seen end-on, an arrow is a dot that would slide miles for a pixel.
bool isEndOn(const Handle& handle, const Camera& camera)
{
    const Vec3 sight = camera.isTopView ? camera.forward() : glm::normalize(handle.origin - camera.eye());
    const bool slides = handle.type == Handle::Type::Arrow || handle.type == Handle::Type::Knob;
    return slides && std::abs(glm::dot(sight, handle.direction)) > 0.985f;
}

DrawList strokesOf(const Handle& handle, const Camera& camera, Colour colour, float width)
{
    const float pixel = camera.metresPerPixel(handle.origin);
    DrawList list;
    if (handle.type == Handle::Type::Arrow) {
        const Vec3 step = handle.direction * pixel;
        list.lines.push_back(
            {handle.origin + step * kArrowGap, handle.origin + step * (kArrowLength - 6), colour, width});
    } else if (handle.type == Handle::Type::Dial) {
        list.addRing(Vec3(0), kDialRadius, colour, width);
        for (DrawList::Line& line : list.lines) {
            line.from = handle.origin + line.from * pixel;
            line.to = handle.origin + line.to * pixel;
        }
    } else if (handle.type == Handle::Type::Range) {
        list.addRing(handle.origin, handle.radius, colour, width);
    }
    return list;
}

} // namespace

Vec3 Handle::grip(const Camera& camera) const
{
    const float pixel = camera.metresPerPixel(origin);
    switch (type) {
    case Type::Arrow:
        return origin + direction * pixel * (kArrowLength - 10);
    case Type::Dial:
        return origin + direction * pixel * kDialRadius;
    case Type::Range:
        return origin + direction * radius;
    default:
        return origin;
    }
}

void Handle::draw(DrawList& list, const Camera& camera, bool isHot) const
{
    if (isEndOn(*this, camera))
        return;
    const Colour shown = isHot ? Colour::rgb(0xffe27a) : colour;
    // A range belongs to the scene, which draws it where the level can hide it.
    if (type != Type::Range || isHot)
        list.append(strokesOf(*this, camera, shown, isHot ? 3.5f : 2.6f));
    if (type == Type::Arrow) {
        const float pixel = camera.metresPerPixel(origin);
        const Vec3 tip = origin + direction * pixel * kArrowLength;
        const Vec3 neck = tip - direction * pixel * 16.0f;
        const Vec3 across = glm::cross(direction, camera.isTopView ? camera.forward() : origin - camera.eye());
        const Vec3 side = glm::normalize(across) * pixel * 5.0f;
        list.triangles.push_back({tip, neck + side, neck - side, shown});
        list.addPolyline(std::array{tip, neck + side, neck - side, tip}, shown);
    } else {
        const auto shape = type == Type::Knob ? DrawList::Shape::Diamond : DrawList::Shape::Dot;
        list.markers.push_back(
            {grip(camera), shape, shown, (type == Type::Range ? 7.0f : 10.0f) + (isHot ? 3.0f : 0.0f)});
    }
}

float Handle::distanceTo(Vec2 pixel, const Camera& camera) const
{
    if (isEndOn(*this, camera))
        return kInfinity;
    const Projector project(camera);
    const auto centre = project(grip(camera));
    float least = centre ? glm::distance(*centre, pixel) - 3 : kInfinity;
    for (const DrawList::Line& line : strokesOf(*this, camera, colour, 1).lines) {
        const auto a = project(line.from);
        const auto b = project(line.to);
        if (a && b) {
            const float away = glm::distance(pixel, glm::mix(*a, *b, nearestFraction(pixel, *a, *b)));
            least = std::min(least, away + (type == Type::Range ? 4.0f : 0.0f));
        }
    }
    return least;
}

std::optional<float> Handle::valueAt(Vec2 pixel, const Camera& camera) const
{
    if (type == Type::Arrow || type == Type::Knob) {
        const Ray ray = camera.rayThrough(pixel);
        const Vec3 sight = glm::normalize(ray.to - ray.from);
        const float lean = glm::dot(sight, direction);
        if (square(lean) > 0.999f)
            return std::nullopt;
        const Vec3 offset = ray.from - origin;
        return (glm::dot(offset, direction) - lean * glm::dot(offset, sight)) / (1 - square(lean));
    }
    const auto point = camera.pointAtHeight(pixel, origin.y);
    if (!point)
        return std::nullopt;
    return type == Type::Dial ? yawOf(flat(*point - origin)) : glm::distance(*point, origin);
}

int handleAt(std::span<const Handle> handles, Vec2 pixel, const Camera& camera)
{
    int nearest = kNone;
    float least = kGrabDistance;
    for (std::size_t i = 0; i < handles.size(); ++i) {
        if (const float away = handles[i].distanceTo(pixel, camera); away < least) {
            least = away;
            nearest = static_cast<int>(i);
        }
    }
    return nearest;
}

} // namespace garrison
