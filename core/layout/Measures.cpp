#include "core/layout/Measures.h"

#include <algorithm>
#include <cmath>

namespace garrison {

MeasureRange rangeOf(Measure input)
{
    constexpr double kAny = 1e9;
    using enum Measure;
    switch (input) {
    case TargetVisible:
    case MeleeReachable:
    case RangedReachable:
    case UnderAttack:
    case IsCurrent:
    case Cover:
    case HasTurn:
        return {0, 1, true};
    case OwnHealth:
    case TargetHealth:
    case Random:
        return {0, 1};
    case Angle:
    case Flank:
        return {0, 180};
    case Height:
    case Variable:
        return {-kAny, kAny};
    case HostilesNear:
        return {0, kAny, true};
    case Distance:
    case Travel:
    case FriendDistance:
    case SinceAbility:
    case SinceHit:
        break;
    }
    return {0, kAny};
}

std::vector<double> tellingValues(std::span<const Consideration> considerations, MeasureRange range)
{
    // Every curve rises or falls all the way from one corner to the next.
    std::vector<double> corners{range.least, range.most};
    for (const Consideration& each : considerations) {
        const auto add = [&](double x) {
            corners.push_back(std::clamp(each.from + x * (each.to - each.from), range.least, range.most));
        };
        for (const double x : {0.0, each.stepAt, 1.0})
            add(x);
        for (const std::vector<double>& point : each.points)
            add(point[0]);
    }
    std::ranges::sort(corners);
    std::vector<double> values;
    double previous = range.least;
    for (const double corner : corners) {
        for (const double value : {(previous + corner) / 2, corner}) {
            values.push_back(range.isWhole ? std::floor(value) : value);
            if (range.isWhole)
                values.push_back(std::ceil(value));
        }
        previous = corner;
    }
    return values;
}

} // namespace garrison
