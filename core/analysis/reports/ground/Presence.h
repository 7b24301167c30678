#pragma once

#include "core/analysis/reports/ground/StandIn.h"
#include "core/analysis/reports/ground/WalkableGround.h"

namespace garrison {

/// A step from one sample to the next, during which something is set off.
struct Passage {
    int from = kNone;
    int to = kNone;
    Vec3 line{0}; ///< Where the player is at that moment.
};

/// Where on the ground a player makes something start, and where it lasts.
struct Presence {
    Array<int> starting; ///< The samples, in rising order, on which it starts.
    Array<int> lasting; ///< Those, and the ones that can be walked to from them without ending it.
    Array<Passage> entries;
    Array<Passage> exits;
};

/// For a distance or volume placer, as the core's triggers decide. `starts` are the samples that play begins on.
Presence presenceOfPlacer(StandIn& standIn, const WalkableGround& ground, std::span<const int> starts, EntityId placer);
/// For being inside a volume.
Presence presenceInVolume(StandIn& standIn, const WalkableGround& ground, EntityId volume);

bool isSetOffByPlayer(const Placer& placer);

} // namespace garrison
