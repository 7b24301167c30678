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

    bool operator==(const Breakpoint&) const = default;
};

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
