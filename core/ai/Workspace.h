#pragma once

#include "core/ai/Structures.h"
#include "core/ai/TargetMap.h"
#include "core/ai/combat/Turns.h"
#include "core/ai/movement/Crowd.h"
#include "core/ai/thinking/Noticing.h"
#include "core/ai/thinking/Sight.h"
#include "core/nav/Breach.h"

namespace garrison {

/// What can be derived from the world and the state, and the buffers that spare a steady frame from allocating.
/// It is never saved or hashed, and its history never shows in a result.
struct Workspace {
    explicit Workspace(const World& world);

    Array<Event> events;
    FrameCounts counts;
    Array<std::pair<int, bool>> rayAnswers; ///< This frame's `ray` steps, sorted.

    Structures structures;
    bool structuresChanged = false; ///< Since settleStructures().
    bool targetsChanged = false; ///< Someone has gone or changed faction since sweepThreats().
    bool isThinking = false; ///< The enemy whose table changes is about to pick its target anyway.
    TargetMap targets;
    Turns turns;
    Crowd crowd;
    Noticing noticing;

    /// The calls that an entity has yet to make.
    struct Chain {
        int from;
        std::span<const Wire> wires;
        int instigator;
    };
    Array<Chain> chains; ///< A stack, so that no length of chain overflows the real one.
    bool isCalling = false;

    /// A target that an enemy gives to its friends once everyone has thought.
    struct Alert {
        int enemy; ///< A body.
        int target; ///< An entity.
        Vec3 lastKnown;
    };
    Array<Alert> alerts;

    Array<Vec2> halfCircle; ///< The reach points' directions, for an attacker that stands towards +Z.
    Array<int> sharedGoals; ///< The cells that shared searches have been asked for in this frame.
    Breach breach;
    Search shotSearch;
    int shotWork = 0; ///< Cells and rays that searches for a shot have used in this frame.

    RayBatch sightRays;
    RayBatch loneRays; ///< For one enemy, in the middle of its think.
    MarkupRanking ranking;
    Array<int> areas;
    Array<int> placers;
    Array<int> thinkers;
    Array<int> acting;
    Array<int> cells;
    Array<int> found;
    Array<Occupant> inside;
    Array<std::pair<float, int>> byDistance;
    Array<RankedPoint> pointOrder;
    Array<std::pair<int, MeleeSpot>> spots; ///< By target, for the enemy that is thinking.
};

} // namespace garrison
