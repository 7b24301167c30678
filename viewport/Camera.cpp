#include "viewport/Camera.h"

#include "viewport/Frustum.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace garrison {

constexpr float kDegreesPerPixel = 0.3f;
constexpr float kNearestDistance = 0.5f;
constexpr float kFarthestDistance = 1e6f;

static float nearestQuarter(float yaw)
{
    return std::round(yaw / 90) * 90;
}

Vec3 Camera::forward() const
{
    if (isTopView)
        return {0, -1, 0};
    return atHeight(facingOf(yaw) * std::cos(glm::radians(pitch)), std::sin(glm::radians(pitch)));
}

Vec3 Camera::right() const
{
    return atHeight(facingOf((isTopView ? nearestQuarter(yaw) : yaw) - 90), 0);
}

Vec3 Camera::up() const
{
    return glm::cross(right(), forward());
}

Vec3 Camera::eye() const
{
    if (isTopView)
        return atHeight(flat(target), (scene.isEmpty() ? target.y : scene.max.y) + 50);
    return target - forward() * distance;
}

Vec3 Camera::eyeFor(Vec3 point) const
{
    return isTopView ? atHeight(flat(point), eye().y) : eye();
}

float Camera::reach() const
{
    const float beyond = scene.isEmpty() ? 0 : glm::distance(eye(), scene.centre()) + glm::length(scene.size());
    return std::max(beyond, distance * 2) + 200;
}

glm::mat4 Camera::viewProjection() const
{
    const glm::mat4 view = glm::lookAt(eye(), eye() + forward() * distance, up());
    const Vec2 half = Vec2(pixels.x / pixels.y, 1) * halfViewSlope;
    if (isTopView)
        return glm::ortho(-half.x * distance, half.x * distance, -half.y * distance, half.y * distance, 0.0f, reach())
            * view;
    const float nearest = std::max(0.1f, reach() / 20000);
    return glm::frustum(-half.x * nearest, half.x * nearest, -half.y * nearest, half.y * nearest, nearest, reach())
        * view;
}

std::optional<Vec2> Camera::project(Vec3 point) const
{
    return Projector(*this)(point);
}

Ray Camera::rayThrough(Vec2 pixel) const
{
    const Vec2 slope = (pixel * 2.0f - pixels) / pixels.y * halfViewSlope;
    const Vec3 sideways = right() * slope.x - up() * slope.y;
    if (isTopView) {
        const Vec3 from = eye() + sideways * distance;
        return {from, from + forward() * reach()};
    }
    return {eye(), eye() + glm::normalize(forward() + sideways) * reach()};
}

std::optional<Vec3> Camera::pointAtHeight(Vec2 pixel, float y) const
{
    const Ray ray = rayThrough(pixel);
    const float fraction = (y - ray.from.y) / (ray.to.y - ray.from.y);
    if (!(fraction >= 0 && fraction <= 1))
        return std::nullopt;
    return atHeight(flat(ray.at(fraction)), y);
}

float Camera::metresPerPixel(Vec3 point) const
{
    return Frustum(*this).metresPerPixel(point);
}

void Camera::turnTo(float newYaw, float newPitch)
{
    if (isTopView)
        return;
    yaw = wrapDegrees(newYaw);
    pitch = newPitch;
}

void Camera::orbit(Vec2 drag)
{
    if (isTopView) {
        isTopView = false;
        yaw = nearestQuarter(yaw);
        pitch = -89;
    }
    yaw = wrapDegrees(yaw - drag.x * kDegreesPerPixel);
    pitch = std::clamp(pitch - drag.y * kDegreesPerPixel, -89.0f, 89.0f);
}

void Camera::look(Vec2 drag)
{
    const Vec3 from = eye();
    orbit(drag * 0.7f);
    target = from + forward() * distance;
}

void Camera::pan(Vec2 drag, Vec3 grabbed)
{
    target += (up() * drag.y - right() * drag.x) * metresPerPixel(grabbed);
}

void Camera::zoom(Vec3 point, float factor)
{
    const float wanted = std::clamp(distance * factor, kNearestDistance, kFarthestDistance);
    if (isTopView || wanted > kNearestDistance) {
        target = point + (target - point) * (wanted / distance);
    } else {
        // The orbit can shrink no further, so the whole camera travels instead.
        target += (point - eye()) * (1 - factor) + forward() * (wanted - distance);
    }
    distance = wanted;
}

void Camera::frame(const Bounds& bounds)
{
    std::array<Vec3, 8> corners{};
    for (int i = 0; Vec3 & corner : corners) {
        corner = bounds.min + bounds.size() * Vec3(i & 1, (i >> 1) & 1, i >> 2);
        ++i;
    }
    if (!bounds.isEmpty())
        frame(corners);
}

void Camera::frame(std::span<const Vec3> points)
{
    constexpr float kFilled = 0.92f;
    constexpr float kNearestFraming = 4; // metres
    if (points.empty())
        return;
    const glm::mat3 axes(right(), up(), forward());
    const Vec2 slope = Vec2(pixels.x / pixels.y, 1) * halfViewSlope * kFilled;

    // Each side of the view moves in until it touches a point. The eye is where the sides meet.
    Vec2 least(kInfinity);
    Vec2 most(-kInfinity);
    Bounds bounds;
    for (const Vec3 point : points) {
        const Vec3 seen = point * axes;
        const Vec2 spread = isTopView ? Vec2(0) : slope * seen.z;
        least = glm::min(least, Vec2(seen) + spread);
        most = glm::max(most, Vec2(seen) - spread);
        bounds.add(seen);
    }
    const Vec2 back = (most - least) / (slope * 2.0f);
    distance = std::max(kNearestFraming, std::max(back.x, back.y) + (isTopView ? 0 : bounds.centre().z));
    target = axes * Vec3((least + most) / 2.0f, bounds.centre().z);
}

Projector::Projector(const Camera& camera)
    : m_matrix(camera.viewProjection())
    , m_pixels(camera.pixels)
{
}

std::optional<Vec2> Projector::operator()(Vec3 point) const
{
    const glm::vec4 clip = m_matrix * glm::vec4(point, 1);
    if (clip.w < 1e-3f)
        return std::nullopt;
    return (Vec2(clip.x, -clip.y) / clip.w + 1.0f) * 0.5f * m_pixels;
}

std::optional<Vec2> Projector::onScreen(Vec3 point, float margin) const
{
    const auto pixel = (*this)(point);
    if (pixel && pixel->x >= -margin && pixel->y >= -margin && pixel->x <= m_pixels.x + margin
        && pixel->y <= m_pixels.y + margin)
        return pixel;
    return std::nullopt;
}

} // namespace garrison
