#pragma once

#include "core/analysis/reports/Inquiry.h"

namespace garrison {

/// One phase of a fight in which a boss uses a markup set.
struct Phase {
    std::string words; ///< As in "from 50% of boss's health". Empty if the fight has no other.
    EntityId asker; ///< The boss, if the scores depend on it.
    std::shared_ptr<const State> state; ///< Null if it is the progression's own.
    std::vector<Step> steps; ///< They make it so in a scenario.
    Array<int> samples; ///< In rising order: where the player can stand in it.
    Array<EntityId> markups; ///< Those that are enabled, and that the boss can get to.
};

/// A markup set, with the ground and the phases in which it is judged.
struct Arena {
    EntityId set;
    Array<EntityId> bosses;
    Array<Phase> phases;
};

/// For each set that can be enabled, or for `only` that one.
Array<Arena> findArenas(const Inquiry& inquiry, EntityId only = kNone);
/// Calls `work(standIn, i)` on all cores, with stand-ins in that phase.
void inPhase(const Inquiry& inquiry, const Phase& phase, std::string_view stage, int count,
             const std::function<void(StandIn&, int)>& work);

/// Scores spots for a set against the stand-in's player, in one facing after another.
class SpotScorer {
public:
    SpotScorer(const Inquiry& inquiry, EntityId set, const Phase& phase);

    int facings() const { return m_facings.count(); }
    Vec2 facingAt(int index) const { return m_facings[index]; }
    /// No spot scores from farther off.
    float reach() const { return m_reach; }

    /// Whether or not it is in sight. `markup` is kNone for one that is yet to be placed.
    MarkupScore unseenScore(StandIn& standIn, Vec2 facing, Vec3 spot, EntityId markup) const;
    bool isInSight(StandIn& standIn, Vec3 spot) const;
    /// Fills in a score for each facing. Gives false instead if none could be above `floor`.
    bool score(StandIn& standIn, Vec3 spot, EntityId markup, float floor, std::span<float> scores) const;

private:
    EntityId m_set;
    EntityId m_asker;
    float m_reach;
    float m_mostFactor = 1; ///< Of all the considerations together.
    Array<Vec2> m_facings;
};

/// At most `most` of the indices below `count`, spread evenly.
Array<int> thinnedOut(int count, int most);
/// Places for more markup: on the ground of every phase and, for a boss that does not walk, above it where there is
/// room.
Array<Vec3> candidateSpots(const Inquiry& inquiry, const Arena& arena, int most);

} // namespace garrison
