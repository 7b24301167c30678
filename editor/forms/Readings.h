#pragma once

#include "core/layout/Consideration.h"

#include <optional>

namespace garrison {

/// What a running enemy is doing with the records on show, for their bars and curves to mark.
class Readings {
public:
    virtual ~Readings() = default;

    /// What it last measured. `owner` is the rule's ability or the move's name, or empty for any.
    virtual std::optional<double> measured(std::string_view owner, const Consideration& consideration) const = 0;
    /// Nothing unless it is using that ability.
    virtual std::optional<double> secondsInto(std::string_view ability) const = 0;
};

/// Marks the widgets that show readings, so that whoever has new ones can have them painted.
inline constexpr const char* kShowsReadings = "showsReadings";

} // namespace garrison
