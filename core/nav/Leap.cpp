#include "core/nav/Leap.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

Vec3 inFlight(const Leap& leap, float fraction)
{
    return raised(glm::mix(leap.takeOff, leap.touchDown, fraction), 4 * leap.rise * fraction * (1 - fraction));
}

float secondsInFlight(const Leap& leap)
{
    // Stronger than the Earth's, as in most action games, where a true fall looks like floating.
    constexpr float kGravity = 15; // m/s²
    constexpr float kFastest = 10; // m/s, on the ground plane
    constexpr float kClimbSpeed = 2.5f; // m/s
    if (leap.kind == Leap::Kind::Mantle)
        return glm::distance(leap.takeOff, leap.touchDown) / kClimbSpeed;
    return std::max(std::sqrt(8 * leap.rise / kGravity), glm::length(flat(leap.touchDown - leap.takeOff)) / kFastest);
}

} // namespace

Agility Agility::with(Agility other) const
{
    return {std::max(maxDrop, other.maxDrop), std::max(maxMantle, other.maxMantle), std::max(maxJump, other.maxJump)};
}

float Leap::cost() const
{
    // Keeps a character from hopping over what it could walk round in a step or two.
    constexpr float kEffort = 1; // metres
    const Vec3 span = to.position - from.position;
    return glm::length(flat(span)) + std::abs(span.y) + kEffort;
}

Leap::Trace Leap::trace() const
{
    Trace corners{};
    corners.front() = from.position;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i)
        corners[i] = inFlight(*this, static_cast<float>(i - 1) / static_cast<float>(corners.size() - 3));
    corners.back() = to.position;
    return corners;
}

std::optional<Vec3> Leap::positionAfter(float seconds, float speed, Vec3 start, Vec3 end) const
{
    constexpr float kSlowest = 0.5f; // m/s
    speed = std::max(speed, kSlowest);
    const float runUp = glm::distance(start, takeOff) / speed;
    if (seconds < runUp)
        return glm::mix(start, takeOff, seconds / runUp);
    seconds -= runUp;
    const float flight = secondsInFlight(*this);
    if (seconds < flight)
        return inFlight(*this, seconds / flight);
    seconds -= flight;
    const float runOut = glm::distance(touchDown, end) / speed;
    return seconds < runOut ? std::optional(glm::mix(touchDown, end, seconds / runOut)) : std::nullopt;
}

std::string_view nameOf(Leap::Kind kind)
{
    constexpr std::array<std::string_view, 3> kNames{"drop", "mantle", "jump"};
    return kNames[static_cast<std::size_t>(kind)];
}

} // namespace garrison
