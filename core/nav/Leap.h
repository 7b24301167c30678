#pragma once

#include "core/nav/CellMap.h"

#include <array>
#include <optional>
#include <string_view>

namespace garrison {

/// What a character can cross with no authored link. Metres, as measured on the level's triangles.
struct Agility {
    float maxDrop = 0;
    float maxMantle = 0;
    float maxJump = 0;

    /// The more of the two in each respect.
    Agility with(Agility other) const;

    bool operator==(const Agility&) const = default;
};

/// A drop, mantle or jump, which leads one way: on foot to the take-off, through the air, and on foot to its end.
/// Seen from above it is a straight line.
struct Leap {
    enum class Kind { Drop, Mantle, Jump };
    /// The corners of a line that follows the feet.
    using Trace = std::array<Vec3, 9>;

    Kind kind = Kind::Drop;
    NavPoint from; ///< The cells of both ends are those of the bare navmesh.
    Vec3 takeOff{0};
    Vec3 touchDown{0};
    NavPoint to;
    float rise = 0; ///< How far the middle of the flight is above a straight line, in metres.
    Agility needs; ///< The least that takes it.
    bool savesLittle = false; ///< Walking is about as short, unless an obstacle is in the way.

    /// The length of the walk that is as good, in metres.
    float cost() const;
    Trace trace() const;
    /// Where someone is who set out from `start` for `end`, which are near its own ends, and walks at `speed`.
    /// Empty once it has arrived.
    std::optional<Vec3> positionAfter(float seconds, float speed, Vec3 start, Vec3 end) const;
};

std::string_view nameOf(Leap::Kind kind);

} // namespace garrison
