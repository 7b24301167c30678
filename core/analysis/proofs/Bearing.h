#pragma once

#include "core/ai/Rehearsal.h"
#include "core/analysis/reports/ground/Progression.h"

namespace garrison {

/// Which entities bear on where a player can go, and how far along the wiring one deed can carry. It errs towards more.
class Bearing {
public:
    struct Extent {
        Scope scope;
        Array<EntityId> started; ///< Those in which it may start a timer.
    };

    Bearing(const World& world, const Progression& progression);

    /// Doors, walls, links, checkpoints, the player, what is required, and all that can change any of them.
    ById<EntityId, char> matters;
    ById<EntityId, char> isRequired;
    /// The checkpoints, and the volumes of the trigger actors that matter and that the player can trip.
    Array<EntityId> sensors;

    /// For a player who is inside the sensors `around`, and has just come into those of them that are `entered`.
    /// A wait is for the `subjects`, and a respawn is theirs.
    Extent extentOf(const Deed& deed, std::span<const EntityId> around, std::span<const EntityId> entered = {},
                    std::span<const EntityId> subjects = {}) const;
    /// The most frames for which one of its timers runs.
    int longestWaitOf(EntityId sender) const;

private:
    class Tracer;

    const World& m_world;
    const Progression& m_progression;
    ById<EntityId, Array<EntityId>> m_triggersOn; ///< By sensor.
};

} // namespace garrison
