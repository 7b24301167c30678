#pragma once

// The parts of the softlock report.

#include "core/analysis/reports/Inquiry.h"

namespace garrison {

/// Doors, switches, waves and death actors that wait for what cannot happen.
void reportStalledWiring(Inquiry& inquiry);

/// A lock that the search of every order of play has found.
struct SearchedLock {
    Finding finding; ///< An `unproved` note, if it has no proof.
    Array<EntityId> doors; ///< Those between the player and the exits, at the end of its proof.
    Array<EntityId> involved; ///< In rising order: all that its last deed can change.
    Array<EntityId> fired; ///< In rising order: all that fire, die or take a hit in its proof.
    NavPoint end;
    bool endsInADrop = false;
};

struct OrderSearch {
    /// It tried every order, found a way out, and played each lock that it found.
    bool isConclusive = false;
    Array<SearchedLock> locks;
    std::optional<Finding> noWayOut;
};

/// Adds its notes and the report's coverage, but leaves its findings to the caller.
OrderSearch searchOrders(Inquiry& inquiry);

} // namespace garrison
