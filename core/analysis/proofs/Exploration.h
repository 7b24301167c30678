#pragma once

#include "core/analysis/proofs/Rulebook.h"

#include <array>

namespace garrison {

/// How a player may play. Each allows all that those before it do.
enum class Style {
    Patient, ///< It waits for every delayed call.
    Hasty,
    Mortal, ///< It may die, and respawn.
    Chancy, ///< What it cannot be sure of may happen too.
};
inline constexpr std::array kStyles{Style::Patient, Style::Hasty, Style::Mortal, Style::Chancy};

/// The acts that lead from one state to another.
struct Plan {
    struct Entry {
        const Act* act = nullptr; ///< An arrival that is not the first entry follows a death.
        StateSet after{}; ///< One state.
        bool changesAnything = false;
    };

    int firstZone = kNone; ///< kNone if it begins with the level.
    StateSet first{};
    Array<Entry> entries;
    bool isARace = false; ///< planFromStart() found no way that waits for every delayed call.
};

/// All the states that play can lead to, zone by zone.
class Exploration {
public:
    using ByZone = Array<StateSet>;
    using Filter = std::function<bool(const Act&)>;

    /// Only the acts that pass the filter are tried, and the `extra` ones, which must outlast it.
    Exploration(Rulebook& rules, const Progress& progress, Filter filter = {}, std::span<const Act> extra = {});

    void startWithLevel();
    void startFrom(int zone, StateSet states);
    /// At its entry, and with its acts alone. Whoever leaves it may take a checkpoint out there, and so come back in
    /// by the same zone after a death. That may be more than the rest of the level allows, and is never less.
    void keepTo(int ward);
    /// Goes through the styles up to that one, without deaths unless `mayDie`. False if it met the limit, or was
    /// cancelled.
    bool run(Style last, bool mayDie);

    /// As of the end of a style that has been run.
    const ByZone& reachedBy(Style style) const { return m_byStyle[static_cast<std::size_t>(style)]; }
    const ByZone& reached() const { return m_reached; }
    /// The reached states in which the act was tried and nothing barred it.
    StateSet takenBy(int act) const { return m_taken[act]; }
    /// The reached states from which some play without a death leads to one of these.
    ByZone leadingTo(ByZone goals);

    /// A way to the plainest of the states, which must have been reached there.
    Plan planTo(int zone, StateSet states);
    /// The same, but ending where the player first stands in the zone.
    Plan planToReach(int zone, StateSet states);
    /// The plainest state among those whose death and arrival lead to one of `goals`.
    StateSet dyingInto(const Act& arrival, StateSet states, StateSet goals);
    /// Of those that hold the state, the zone in which it came about first.
    int firstZoneOf(StateSet state, const ByZone& among);

private:
    /// Some states, new to their zone, and how they came about.
    struct Discovery {
        int zone;
        StateSet added;
        int act; ///< kNone for a start.
        StateSet source;
    };
    class Agenda;

    const Act& actAt(int index) const;
    bool isTried(const Act& act) const;
    bool add(const Discovery& discovery);
    void spread(Style style);
    bool die();
    const Discovery& discoveryOf(int zone, StateSet state);

    Rulebook& m_rules;
    const Playbook& m_book;
    StateSets& m_sets;
    const Progress& m_progress;
    Filter m_filter;
    std::span<const Act> m_extra;
    int m_ward = kNone;
    Array<Act> m_waysBackIn; ///< Arrivals at the ward's edges.
    ByZone m_reached;
    std::array<ByZone, kStyles.size()> m_byStyle;
    Array<StateSet> m_seen; ///< By act: the states that it has been tried in.
    Array<StateSet> m_taken;
    StateSet m_dead{}; ///< The states that dying has been tried in.
    int m_discoveriesDiedIn = 0;
    Array<Discovery> m_discoveries;
    Array<Array<int>> m_discoveriesIn; ///< By zone.
};

/// A way from the start to a zone, with no death, found ward by ward. In each it has only `preferred` acts if it can.
/// The `shunned` entity, if there is one, neither fires nor dies.
std::optional<Plan> planFromStart(Rulebook& rules, int zone, const Progress& progress,
                                  const Exploration::Filter& preferred, EntityId shunned = kNone);

} // namespace garrison
