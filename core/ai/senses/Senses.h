#pragma once

#include "core/ai/senses/Noticing.h"
#include "core/ai/senses/Sight.h"
#include "core/ai/shared/Workspace.h"
#include "core/nav/Breach.h"

namespace garrison {

/// This folder's part of the Workspace.
struct Senses {
    Array<Vec2> halfCircle; ///< The reach points' directions, for an attacker that stands towards +Z.
    Noticing noticing;
    Breach breach;
    Search shotSearch;
    int shotWork = 0; ///< Cells and rays that searches for a shot have used in this frame.
    Search waySearch;
    int spotWork = 0; ///< Spots that moves and searches have tried in this frame.
    Array<CoverSpot> cover;
    Array<std::pair<float, int>> moveOrder;
    RayBatch sightRays;
    RayBatch loneRays; ///< For one enemy, in the middle of its think.
    MarkupRanking ranking;
    Array<int> cells;
    Array<RankedPoint> pointOrder;
    Array<std::pair<EntityId, MeleeSpot>> spots; ///< By target, for the enemy that is thinking.
};

} // namespace garrison
