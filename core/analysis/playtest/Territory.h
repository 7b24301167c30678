#pragma once

#include "core/analysis/playtest/Playtest.h"
#include "core/analysis/reports/ground/Progression.h"
#include "core/analysis/reports/ground/WalkableGround.h"

namespace garrison {

/// What every bot knows of a level before it sets out, as a tester who has been shown the map.
struct Territory {
    static Result<Territory> survey(const std::shared_ptr<const World>& world, const PlaytestOptions& options,
                                    const Progress& progress);

    bool isBot(EntityId entity) const { return std::ranges::count(players, entity) > 0; }

    std::shared_ptr<const World> world;
    Progression progression; ///< With every door open, so that ground behind one that never opens counts as missed.
    WalkableGround ground;
    Array<EntityId> players; ///< Those that have a bot. The ground is the first one's.
    Array<float> depths; ///< By sample: metres of walking from the start.
    Array<char> isCovered; ///< By sample: a door or wall stands on it at first, so it is no place to explore.
    ById<EntityId, std::string> encounterOf; ///< For placers.
    /// By placer or destructible: the way on may depend on its death, because wiring waits for that or it stands in the
    /// way.
    ById<EntityId, char> barsTheWay;
    ById<EntityId, Array<EntityId>> affects; ///< Those that it calls, and those that wait for its death.

    // For one that sneaks.
    std::shared_ptr<const World> unseen;
    Array<NavPoint> exits;
    ById<EntityId, char> bearsOnAWay;
};

} // namespace garrison
