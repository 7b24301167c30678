#include "core/bake/OpenGround.h"

#include "core/base/Array.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

/// Keeps the part of a convex outline whose coordinate on one axis, times `sign`, is at most `limit`.
void clipToSide(Array<Position>& outline, Array<Position>& scratch, int axis, double sign, double limit)
{
    scratch.clear();
    for (int i = 0; i < outline.count(); ++i) {
        const Position& next = outline[(i + 1) % outline.count()];
        const double here = sign * outline[i][axis] - limit;
        const double there = sign * next[axis] - limit;
        if (here <= 0)
            scratch.push_back(outline[i]);
        if (here * there < 0)
            scratch.push_back(glm::mix(outline[i], next, here / (here - there)));
    }
    outline.swap(scratch);
}

} // namespace

std::optional<OpenGround> findOpenGround(std::span<const Facet> facets, Vec2 centre, float width)
{
    constexpr double kSlack = 0.002; // square metres
    constexpr float kFlush = 0.001f; // metres
    Array<Position> outline;
    Array<Position> scratch;
    const auto isOutside = [&](const Position& at) { return std::max(std::abs(at.x), std::abs(at.z)) > width / 2; };
    const auto clipToSquare = [&](const Facet& facet) {
        outline.clear();
        for (const Vec3 corner : facet.corners)
            outline.push_back(Position(corner) - Position(atHeight(centre, 0)));
        if (std::ranges::none_of(outline, isOutside))
            return;
        for (const int axis : {0, 2}) {
            for (const double sign : {-1.0, 1.0})
                clipToSide(outline, scratch, axis, sign, width / 2);
        }
    };

    // These first, so that a wall is found out at the first triangle of the ground.
    float highestOther = -kInfinity;
    for (const Facet& facet : facets) {
        if (facet.isWalkable)
            continue;
        clipToSquare(facet);
        for (const Position& corner : outline)
            highestOther = std::max(highestOther, static_cast<float>(corner.y));
    }

    OpenGround ground;
    double area = 0;
    // Tells a whole sheet from one with a hole here and an overlap of the same size there.
    Position moment(0);
    for (const Facet& facet : facets) {
        if (!facet.isWalkable)
            continue;
        clipToSquare(facet);
        for (const Position& corner : outline) {
            ground.highest = std::max(ground.highest, static_cast<float>(corner.y));
            ground.lowest = std::min(ground.lowest, static_cast<float>(corner.y));
        }
        if (highestOther > ground.lowest + kFlush)
            return std::nullopt;
        for (int i = 2; i < outline.count(); ++i) {
            const double part = std::abs(glm::cross(outline[i - 1] - outline[0], outline[i] - outline[0]).y) / 2;
            area += part;
            moment += (outline[0] + outline[i - 1] + outline[i]) * (part / 3);
        }
    }
    const bool isWhole =
        std::abs(area - double{width} * width) < kSlack && std::abs(moment.x) + std::abs(moment.z) < kSlack * width;
    return isWhole ? std::optional(ground) : std::nullopt;
}

} // namespace garrison
