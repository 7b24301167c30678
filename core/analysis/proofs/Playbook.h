#pragma once

#include "core/analysis/proofs/Bearing.h"
#include "core/analysis/reports/ground/Zones.h"

namespace garrison {

/// A deed in a place, or a step from one zone into the next.
struct Act {
    Deed deed;
    int from = kNone; ///< The zone. kNone for an arrival: the start of the level, or a respawn at deed.by.
    int to = kNone;
    int way = kNone; ///< In Zones::ways(), for a step.
    bool isSure = true; ///< A player can bring it about at will. Only these go into proofs.
    Array<EntityId> barriers; ///< None may be there.
    EntityId link; ///< It must be open, if it is set.
    Array<EntityId> outrun; ///< None may be waiting: nobody gets this far before their timers run out.
    Scope scope; ///< Empty if it changes nothing.
};

/// All that a player can do in a level, and all that may befall it, whatever the state of the wiring.
struct Playbook {
    /// `attackRange` is how far the player's attacks reach.
    Playbook(std::shared_ptr<const World> played, const Progression& found, float attackRange);

    /// Where a player stands to be at an entity. Not set if there is no ground near it.
    NavPoint groundAt(EntityId entity) const;
    /// That the enemy dies while the player is in that zone.
    Act slaying(EntityId placer, int zone) const;

    std::shared_ptr<const World> world;
    const Progression& progression;
    EntityId player;
    float range;
    Bearing bearing;
    Zones zones;

    Array<Act> acts;
    Array<int> arrivals; ///< The start's, and then the checkpoints'.
    Array<Array<int>> actsFrom; ///< By zone: deeds first, and then the steps that lead least far.
    Array<Array<int>> actsInto;
    Array<Array<EntityId>> timersIn; ///< By zone: the entities that may be waiting while the player is there.
    Array<int> depths; ///< By zone: steps from the start.

    /// A death is this, then a wipe of what isWiped, and then each of the `restorings`.
    Act dying;
    ById<EntityId, char> isWiped;
    Array<Act> restorings;

    /// All that matter. Those that change together are neighbours, and the farthest from the start come first.
    Array<EntityId> variables;
};

} // namespace garrison
