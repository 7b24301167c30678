#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <limits>

namespace garrison {

/// Level space: metres from the level's origin, Y up. The simulation and the viewport work here.
using Vec3 = glm::vec3;
/// The ground plane of level space: (x, z).
using Vec2 = glm::vec2;
/// World space, as the designer typed it.
using Position = glm::dvec3;

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

// The C library picks its trigonometry by processor, and the results differ in the last bit. These do not.
double sinDegrees(double degrees);
double cosDegrees(double degrees);
/// From -180 to 180.
double atan2Degrees(double y, double x);

/// The same angle, from -180 to 180.
float wrapDegrees(float degrees);
/// Forward on the ground: (sin yaw, cos yaw).
Vec2 facingOf(float yaw);
float yawOf(Vec2 direction);
float degreesBetween(Vec3 a, Vec3 b);

inline Vec2 flat(Vec3 v)
{
    return {v.x, v.z};
}

inline Vec3 atHeight(Vec2 v, float y)
{
    return {v.x, y, v.y};
}

inline Vec3 raised(Vec3 v, float metres)
{
    return {v.x, v.y + metres, v.z};
}

inline float square(float x)
{
    return x * x;
}

template <typename V>
float lengthSquared(V v)
{
    return glm::dot(v, v);
}

inline float cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/// Turns `local` by the yaw whose forward is `facing`.
inline Vec2 turned(Vec2 local, Vec2 facing)
{
    return {local.x * facing.y + local.y * facing.x, local.y * facing.y - local.x * facing.x};
}

inline Vec3 turned(Vec3 local, Vec2 facing)
{
    return atHeight(turned(flat(local), facing), local.y);
}

inline Vec2 directionOr(Vec2 v, Vec2 fallback)
{
    const float length = glm::length(v);
    return length > 1e-5f ? v / length : fallback;
}

/// How far along the segment from `a` to `b`, from 0 to 1, its nearest point to `p` lies.
template <typename V>
float nearestFraction(V p, V a, V b)
{
    const float length = lengthSquared(b - a);
    return length > 0 ? glm::clamp(glm::dot(p - a, b - a) / length, 0.0f, 1.0f) : 0.0f;
}

/// An axis-aligned box, empty until something is added.
struct Bounds {
    Vec3 min{kInfinity};
    Vec3 max{-kInfinity};

    void add(Vec3 point)
    {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    void add(const Bounds& other)
    {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    bool isEmpty() const { return min.x > max.x; }
    Vec3 size() const { return max - min; }
    Vec3 centre() const { return (min + max) * 0.5f; }
    bool operator==(const Bounds&) const = default;
};

} // namespace garrison
