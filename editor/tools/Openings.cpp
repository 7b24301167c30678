#include "editor/tools/Openings.h"

#include "editor/document/Operations.h"

#include <cmath>
#include <optional>

namespace garrison {

namespace {

// All in metres.
constexpr float kJambHeight = 1; // above steps and kerbs, and below the curve of an arch
constexpr float kNarrowestOpening = 0.6f;
constexpr float kWidestOpening = 10;
constexpr float kTallestOpening = 8;

/// A corner and a niche have two sides as well, but they close in or end.
bool leadsThrough(const Level& level, const Gap& gap, Vec3 across, Vec3 forward)
{
    constexpr float kClearAhead = 1;
    constexpr float kStride = 0.3f;
    constexpr float kMostTaper = 0.15f; // in one stride
    const auto staysOpen = [&](Vec3 way) {
        const auto next = gapThrough(level, gap.middle + way * kStride, across);
        return !level.rays.isBlocked({gap.middle, gap.middle + way * kClearAhead})
            && (!next || next->width > gap.width - kMostTaper);
    };
    return staysOpen(forward) && staysOpen(-forward);
}

} // namespace

std::optional<Gap> gapThrough(const Level& level, Vec3 point, Vec3 across)
{
    const Ray left{point, point - across * kWidestOpening};
    const Ray right{point, point + across * kWidestOpening};
    const RayHit leftHit = level.rays.firstHit(left);
    const RayHit rightHit = leftHit ? level.rays.firstHit(right) : RayHit();
    if (!rightHit)
        return std::nullopt;
    const auto facesAcross = [&](RayHit hit) {
        constexpr float kSquareOn = 0.996f; // The cosine of 5 degrees.
        const Vec2 normal = directionOr(flat(level.mesh.areaNormal(hit.triangle)), Vec2(0));
        return std::abs(glm::dot(normal, flat(across))) > kSquareOn;
    };
    return Gap{(left.at(leftHit.fraction) + right.at(rightHit.fraction)) / 2.0f,
               (leftHit.fraction + rightHit.fraction) * kWidestOpening, facesAcross(leftHit) && facesAcross(rightHit)};
}

bool fitToOpening(const Level& level, Entity& door)
{
    constexpr int kYawStep = 3; // degrees
    // A click seldom lands within the thickness of a wall, so the search also steps forwards and back.
    constexpr int kSteps = 6;
    constexpr float kStep = 0.1f;
    constexpr float kStepCost = 0.001f; // so that in an even passage the door stays where it was put
    constexpr float kSlantCost = 1.5f; // A slant from one corner to another wall is narrow, and is seldom the way.

    const Vec3 start = raised(level.toLevel(door.position), kJambHeight);
    std::optional<Gap> best;
    float leastCost = kInfinity;
    for (int yaw = 0; yaw < 180; yaw += kYawStep) {
        const Vec3 forward = atHeight(facingOf(static_cast<float>(yaw)), 0);
        const Vec3 across(forward.z, 0, -forward.x);
        for (int step = -kSteps; step <= kSteps; ++step) {
            const Vec3 point = start + forward * (static_cast<float>(step) * kStep);
            const auto gap = gapThrough(level, point, across);
            if (!gap || gap->width < kNarrowestOpening || gap->width > kWidestOpening)
                continue;
            const float cost =
                gap->width * (gap->isSquare ? 1 : kSlantCost) + static_cast<float>(std::abs(step)) * kStepCost;
            if (cost >= leastCost || (step != 0 && level.rays.isBlocked({start, point}))
                || !leadsThrough(level, *gap, across, forward))
                continue;
            best = gap;
            leastCost = cost;
            door.yaw = yaw;
        }
    }
    if (!best)
        return false;

    door.position = tidyPosition(level.toWorld(raised(best->middle, -kJambHeight)));
    Position& size = door.as<Door>()->size;
    size.x = tidyNumber(best->width);
    constexpr float kHeadroom = kTallestOpening - kJambHeight;
    if (const RayHit lintel = level.rays.firstHit({best->middle, raised(best->middle, kHeadroom)}))
        size.y = tidyNumber(kJambHeight + lintel.fraction * kHeadroom);
    return true;
}

} // namespace garrison
