#include "core/layout/Consideration.h"

#include "core/layout/Measures.h"
#include "core/layout/PropertyBuilder.h"

namespace garrison {

std::span<const std::string_view> choicesOf(Measure)
{
    static constexpr std::string_view kNames[] = {
        "distance",         "own_health",    "target_health", "target_visible", "melee_reachable",
        "ranged_reachable", "under_attack",  "hostiles_near", "angle",          "height",
        "travel",           "is_current",    "cover",         "flank",          "friend_distance",
        "has_turn",         "since_ability", "since_hit",     "variable",       "random"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Curve)
{
    static constexpr std::string_view kNames[] = {"linear", "inverse", "square", "root", "step", "points"};
    return kNames;
}

/// Straight lines between the points on either side of `x`, whatever order they were typed in.
static double interpolate(const std::vector<std::vector<double>>& points, double x)
{
    const std::vector<double>* before = nullptr;
    const std::vector<double>* after = nullptr;
    for (const auto& point : points) {
        if (point[0] <= x && (!before || point[0] >= (*before)[0]))
            before = &point;
        if (point[0] > x && (!after || point[0] < (*after)[0]))
            after = &point;
    }
    if (before && after)
        return glm::mix((*before)[1], (*after)[1], (x - (*before)[0]) / ((*after)[0] - (*before)[0]));
    return before ? (*before)[1] : (after ? (*after)[1] : x);
}

static double shape(const Consideration& consideration, double x)
{
    switch (consideration.curve) {
    case Curve::Linear:
        return x;
    case Curve::Inverse:
        return 1 - x;
    case Curve::Square:
        return x * x;
    case Curve::Root:
        return std::sqrt(x);
    case Curve::Step:
        return x >= consideration.stepAt ? 1 : 0;
    case Curve::Points:
        break;
    }
    return interpolate(consideration.points, x);
}

double Consideration::respond(double measured) const
{
    const double x = from == to ? (measured >= to ? 1 : 0) : std::clamp((measured - from) / (to - from), 0.0, 1.0);
    return low + (high - low) * shape(*this, x);
}

double Consideration::mostResponse() const
{
    const auto [least, most, isWhole] = rangeOf(input);
    double best = std::max(respond(least), respond(most));
    // Every curve rises or falls all the way between its ends and its corners.
    for (const std::vector<double>& point : points) {
        const double corner = std::clamp(from + point[0] * (to - from), least, most);
        best = std::max(
            {best, respond(isWhole ? std::floor(corner) : corner), respond(isWhole ? std::ceil(corner) : corner)});
    }
    return best;
}

const PropertyTable& Consideration::table()
{
    using C = Consideration;
    static const PropertyTable table = tableFor<C>({
        property("input", &C::input)
            .required()
            .help("What is measured. Health is a fraction of the maximum; a yes or no is 1 or 0."),
        property("name", &C::name)
            .onlyIf(+[](const C& c) { return c.input == Measure::Variable; })
            .help("The variable, which a `set` step writes."),
        property("from", &C::from).help("The measured value at the start of the curve."),
        property("to", &C::to).help("The measured value at the end of the curve. It may be below `from`."),
        property("curve", &C::curve).help("How the factor rises from `low` to `high` along the curve."),
        property("step_at", &C::stepAt)
            .between(0, 1)
            .onlyIf(+[](const C& c) { return c.curve == Curve::Step; })
            .help("How far along the curve the step is."),
        property("points", &C::points)
            .between(0, 1)
            .inGroupsOf(2)
            .onlyIf(+[](const C& c) { return c.curve == Curve::Points; })
            .help("The curve's [x, y] corners, each from 0 to 1."),
        property("low", &C::low).between(0, 1000).help("The factor at the bottom of the curve. A factor of 0 vetoes."),
        property("high", &C::high).between(0, 1000).help("The factor at the top of the curve."),
    });
    return table;
}

} // namespace garrison
