#pragma once

#include "core/layout/Property.h"

namespace garrison {

/// What a consideration measures. A yes or no is 1 or 0.
enum class Measure {
    Distance,
    OwnHealth,
    TargetHealth,
    TargetVisible,
    MeleeReachable,
    RangedReachable,
    UnderAttack,
    HostilesNear,
    Angle,
    Height,
    Travel,
    IsCurrent,
    Cover,
    Flank,
    FriendDistance,
    HasTurn,
    SinceAbility,
    SinceHit,
    Variable,
    Random,
};
std::span<const std::string_view> choicesOf(Measure);

enum class Curve { Linear, Inverse, Square, Root, Step, Points };
std::span<const std::string_view> choicesOf(Curve);

/// One factor of a score, for an AI rule, a move or a markup set: a measure, put through a response curve.
struct Consideration : Record {
    Measure input = Measure::Distance;
    std::string name;
    double from = 0;
    double to = 1;
    Curve curve = Curve::Linear;
    double stepAt = 0.5;
    std::vector<std::vector<double>> points;
    double low = 0;
    double high = 1;

    /// The factor for a measured value.
    double respond(double measured) const;

    /// The greatest factor that any value of its input can give.
    double mostResponse() const;

    static const PropertyTable& table();
    bool operator==(const Consideration&) const = default;
};

} // namespace garrison
