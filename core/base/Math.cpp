#include "core/base/Math.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>

namespace garrison {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

double sinDegrees(double degrees)
{
    double angle = degrees - 360 * std::floor(degrees / 360 + 0.5);
    if (std::abs(angle) > 90)
        angle = std::copysign(180.0, angle) - angle;
    if (std::abs(angle) == 90)
        return angle / 90;
    const double x = angle * kRadiansPerDegree;
    double sum = 1;
    for (const double factor : {1. / 272, 1. / 210, 1. / 156, 1. / 110, 1. / 72, 1. / 42, 1. / 20, 1. / 6})
        sum = 1 - x * x * factor * sum;
    return x * sum;
}

double cosDegrees(double degrees)
{
    return sinDegrees(degrees + 90);
}

double atan2Degrees(double y, double x)
{
    const double larger = std::max(std::abs(x), std::abs(y));
    if (larger == 0)
        return 0;
    // Measured from 45 degrees where that is nearer, the tangent stays under 0.42 and its series converges quickly.
    const double ratio = std::min(std::abs(x), std::abs(y)) / larger;
    const bool nearDiagonal = ratio > std::numbers::sqrt2 - 1;
    const double t = nearDiagonal ? (ratio - 1) / (ratio + 1) : ratio;
    double sum = 0;
    for (const double factor : {1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, 1. / 5, 1. / 3, 1.})
        sum = factor - t * t * sum;
    double angle = t * sum / kRadiansPerDegree + (nearDiagonal ? 45 : 0);
    if (std::abs(y) > std::abs(x))
        angle = 90 - angle;
    if (x < 0)
        angle = 180 - angle;
    return y < 0 ? -angle : angle;
}

float wrapDegrees(float degrees)
{
    return degrees - 360 * std::floor(degrees / 360 + 0.5f);
}

Vec2 facingOf(float yaw)
{
    return {sinDegrees(yaw), cosDegrees(yaw)};
}

float yawOf(Vec2 direction)
{
    return static_cast<float>(atan2Degrees(direction.x, direction.y));
}

float degreesBetween(Vec3 a, Vec3 b)
{
    return static_cast<float>(atan2Degrees(glm::length(glm::cross(a, b)), glm::dot(a, b)));
}

} // namespace garrison
