#pragma once

#include "core/analysis/proofs/Exploration.h"

namespace garrison {

/// The search of one ward, in a time that does not depend on the rest of the level. What it rules out cannot happen.
/// What it finds may take a respawn that the rest does not allow, and is left to the search of the whole.
class WardSearch {
public:
    /// `exits` are zones. It ends all the sets that `rules` had.
    WardSearch(Rulebook& rules, int ward, std::span<const int> exits, const Progress& progress);

    /// If not, it met the limit and has ruled out nothing.
    bool isComplete() const { return m_isComplete; }
    Exploration& exploration() { return m_exploration; }
    /// Its zones that are exits or lead on to one. With none of those, its entry.
    const Array<int>& waysOn() const { return m_waysOn; }
    /// Whether a way on is left, whatever the player does.
    bool neverLocks();
    /// Whether no exit of the level can be reached before that entity, which is in this ward, has fired or died.
    bool demands(EntityId required);

private:
    Rulebook& m_rules;
    Exploration m_exploration;
    Array<int> m_waysOn;
    bool m_leadsToEveryExit = true;
    bool m_isComplete;
};

/// The wards in which a lock cannot be ruled out. With none, the level has a way out and no lock.
Array<int> findDoubtfulWards(Rulebook& rules, std::span<const int> exits, const Progress& progress);

} // namespace garrison
