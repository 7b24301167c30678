#pragma once

#include "core/analysis/proofs/Exploration.h"

namespace garrison {

/// One way to go from a state with a way to an exit to a state with none.
struct Lock {
    const Act* act = nullptr; ///< The fatal one. An arrival stands for a death.
    EntityId cause; ///< What it fires, or else uses, kills or takes. A checkpoint for a death. It may be kNone.
    Style style = Style::Patient; ///< The plainest that gets there.
    StateSet before{}; ///< The states in which it is fatal.
};

/// The search of a whole level, which the reports that prove share.
class LevelSearch {
public:
    enum class Extent { Whole, WithoutDeaths, None };

    /// If it meets its limit, it tries again without deaths.
    LevelSearch(const Playbook& book, const Progress& progress, std::int64_t mostSteps = Rulebook::kMostSteps);

    Extent extent() const { return m_rules->sets.isSpent() ? Extent::None : m_extent; }
    Rulebook& rules() { return *m_rules; }
    Exploration& exploration() { return *m_exploration; }

    /// Those of the states in which a player is in the entity's zone, and nothing stands on that.
    StateSet statesAt(EntityId entity, const Exploration::ByZone& states);
    /// Whether the level has a way from its start to an exit, with no death.
    bool hasWayOut();
    /// By act, and by what that fires.
    Array<Lock> findLocks();
    Plan planOf(const Lock& lock);
    /// Whether a run's player has a way to an exit, if those enemies would also come to be killed. It may err towards
    /// yes.
    bool hasWayOutFrom(const State& state, std::span<const EntityId> lured);

private:
    EntityId causeOf(const Act& act, const Array<EntityId>& fired, StateSet before);
    void addLocksOf(int index, const Exploration::ByZone& stuck, Array<Lock>& locks);
    Exploration::ByZone liveIn(Style style);

    const Playbook& m_book;
    const Progress& m_progress;
    Extent m_extent = Extent::None;
    std::optional<Rulebook> m_rules;
    std::optional<Exploration> m_exploration;
    Exploration::ByZone m_live; ///< The reached states that have a way to an exit.
};

} // namespace garrison
