#pragma once

#include "core/ai/State.h"

namespace garrison {

/// A stretch of frames in which a character did one thing.
struct Deed {
    /// The first four are AbilityProgress::Phase's.
    enum class Sort { Aiming, Locked, Lasting, Recovering, Staggered, GoingToSpot, HoldingSpot, Dodging };

    int frame = 0; ///< Its first.
    int last = 0;
    Sort sort = Sort::Aiming;
    int since = 0; ///< The same for the parts of one ability or move, and different for the next.
    AbilityId ability;
    BehaviourId behaviour; ///< The one that has the move.
    int move = kNone;

    /// The ability's or the move's, "staggered" or "dodge".
    std::string_view nameIn(const World& world) const;
    /// As in "aim locked". Empty for a stagger or a dodge.
    std::string_view phase() const;
};

/// What one character has done, oldest first. The deeds of one list do not overlap.
struct Deeds {
    Array<Deed> actions; ///< Its abilities and staggers.
    Array<Deed> moves; ///< An enemy's moves, or a player's dodges.

    /// Adds the frame that has just run.
    void note(const World& world, const State& state, const Body& character);
    void forgetBefore(int frame);
    void forgetAfter(int frame);
    std::size_t byteSize() const { return (actions.capacity() + moves.capacity()) * sizeof(Deed); }
};

/// Those that reach into these frames, both included.
std::span<const Deed> deedsBetween(const Array<Deed>& deeds, int first, int last);

} // namespace garrison
