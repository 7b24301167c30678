#pragma once

#include "core/replay/History.h"

namespace garrison {

/// A reason to pause.
struct Breakpoint {
    enum class Condition {
        Event,
        OverBudget, ///< The live count passes the budget.
        Stuck, ///< An enemy gets stuck.
        CostlySpawns, ///< A frame's spawns would cost the game more than kSpawnCostLimitMs.
    };

    Condition condition = Condition::Event;
    std::optional<EventKind> event; ///< Any, if left out.
    bool onlySelection = false;
    std::string who; ///< Whose event it must be, if anyone's in particular. A name, so that it outlasts an edit.
    JsonObject fields; ///< What the event must have, as in an expectation.

    bool operator==(const Breakpoint&) const = default;
};

/// One on an event, as in `duellist: missed (reason "dodged")`.
std::string describeBreakpoint(const Breakpoint& breakpoint);

/// Half of a frame at 60 a second.
inline constexpr float kSpawnCostLimitMs = 8;

struct Break {
    int frame = 0;
    EntityId who;
    std::string text; ///< A clause, with mentions.
};

/// The first break from frame `first` to frame `last`, both included and both recorded. If `last` is the earlier, it
/// looks backwards. An event is the selection's if it happens to a selected entity or is aimed at one.
std::optional<Break> findBreak(const World& world, const History& history, std::span<const Breakpoint> breakpoints,
                               std::span<const EntityId> selection, int first, int last);

} // namespace garrison
