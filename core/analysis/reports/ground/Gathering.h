#pragma once

#include "core/analysis/reports/ground/StandIn.h"
#include "core/analysis/reports/ground/WalkableGround.h"

namespace garrison {

/// A walk that spawns enemies and brings the player to a spot before they despawn.
struct Gathering {
    Array<int> walk; ///< Samples, of which the last is the spot.
    int lingering = 0; ///< How many are alive at its end that the spot itself would not spawn.
};

/// A good one of the placers' gatherings, though maybe not the best: each sample remembers only its largest crowd.
Gathering findGathering(StandIn& standIn, const WalkableGround& ground, std::span<const EntityId> placers, int spot);

} // namespace garrison
