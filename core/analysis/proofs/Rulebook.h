#pragma once

#include "core/analysis/proofs/Playbook.h"
#include "core/analysis/proofs/StateSets.h"

#include <map>

namespace garrison {

/// What each act does to a set of states. It learns that as it goes: one state is put through a rehearsal, and what
/// came of it then holds for every state that is alike in the entities that were consulted.
class Rulebook {
public:
    struct Lesson {
        StateSets::Rule rule{};
        bool changesAnything = false;
        Array<EntityId> fired;
    };

    /// The work of one search, in steps of the sets' operations. It takes a few seconds.
    static constexpr std::int64_t kMostSteps = 40'000'000;

    explicit Rulebook(const Playbook& book, std::int64_t mostSteps = kMostSteps);

    const Playbook& playbook;
    StateSets sets;

    /// Meets the limit at once if too much can change in the ward or, for kNone, in the level.
    void spendAllIfTooWide(int ward);
    /// Those of the states in which nothing bars the act.
    StateSet allowing(const Act& act, StateSet states);
    /// The act must be allowed in them all. It is known by its address, so it must outlast its last use.
    StateSet after(const Act& act, StateSet states);
    /// All that it has been seen to lead from, into those states, and maybe more.
    StateSet before(const Act& act, StateSet states);
    const Array<Lesson>& lessonsOf(const Act& act) { return m_lessons[&act]; }
    void forget(const Act& act) { m_lessons.erase(&act); }
    /// With the player yet to arrive. Given a ward, it leaves the others as they are.
    StateSet afterDeath(StateSet states, int ward = kNone);

    StateSet where(StateSet states, EntityId entity, const std::function<bool(const Standing&)>& holds);
    /// As they would be if the player had just come near it. kNone stands for the start.
    StateSet withCheckpoint(StateSet states, EntityId checkpoint);
    StateSet withNoneWaiting(StateSet states, std::span<const EntityId> senders);
    /// Those in which no door or wall stands on the zone.
    StateSet standingAt(int zone, StateSet states)
    {
        return allowing({.barriers = playbook.zones[zone].obstacles}, states);
    }
    /// Those in which a required entity has yet to fire or die. All of them, for kNone.
    StateSet without(EntityId required, StateSet states);
    /// The one with the least done.
    StateSet plainest(StateSet states) { return sets.only(sets.plainest(states, m_standings.count())); }
    /// In the plainest of them.
    const Standing& standingIn(StateSet states, EntityId entity) const;
    /// A run's present state.
    StateSet stateOf(const State& state);
    Standing standingOf(const State& state, EntityId entity) const { return m_rehearsal.standingOf(state, entity); }

private:
    int valueOf(EntityId entity, const Standing& standing);
    Lesson learn(const Act& act, StateSet states);

    Rehearsal m_rehearsal;
    ById<EntityId, int> m_variables; ///< kNone for one that does not matter.
    Array<Array<Standing>> m_standings; ///< By variable and value. 0 is how it stands once the level has begun.
    Array<std::map<Standing, int>> m_values;
    Array<char> m_isWiped; ///< By variable.
    std::map<const Act*, Array<Lesson>> m_lessons;
};

} // namespace garrison
