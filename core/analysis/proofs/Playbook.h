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
    bool isAnywhere = false; ///< It comes about wherever the player is.
    int ward = 0;
    Array<EntityId> barriers; ///< None may be there.
    EntityId link; ///< It must be open, if it is set.
    Array<EntityId> outrun; ///< None may be waiting: nobody gets this far before their timers run out.
    Scope scope; ///< Empty if it changes nothing.
};

/// A part of a level that shares no wiring with the rest, and meets each of its neighbours in one zone. A player who
/// leaves it can come back only the same way, or by a respawn, and so it can be searched by itself.
struct Ward {
    int parent = kNone; ///< The next one towards the start, which has a lower number.
    int entry = kNone; ///< The zone that it shares with that one.
    EntityId checkpoint; ///< Any that is in it or beyond it.
};

/// All that a player can do in a level, and all that may befall it, whatever the state of the wiring.
struct Playbook {
    /// `attackRange` is how far the player's attacks reach. Neighbouring wards are made one, up to `wardSize` entities.
    Playbook(std::shared_ptr<const World> played, const Progression& found, float attackRange, int wardSize = 64);

    /// Where a player stands to be at an entity. Not set if there is no ground near it.
    NavPoint groundAt(EntityId entity) const;
    int zoneAt(EntityId entity) const { return zones.zoneOf(groundAt(entity).cell); }
    /// The zone itself if it is in the ward, or else the one by which a player leaves the ward for it.
    int towards(int zone, int ward) const;
    /// Each must have ground.
    Array<int> zonesOf(std::span<const EntityId> places) const;
    /// That the enemy dies while the player is in that zone.
    Act slaying(EntityId placer, int zone) const;

    std::shared_ptr<const World> world;
    const Progression& progression;
    EntityId player;
    float range;
    Bearing bearing;
    Zones zones;

    Array<EntityId> exits; ///< The enabled entities that are tagged so, and have ground.
    Array<Act> acts;
    Array<int> arrivals; ///< The start's, and then the checkpoints'.
    Array<Array<int>> actsFrom; ///< By zone: deeds first, and then the steps that lead least far.
    Array<Array<int>> actsInto;
    Array<Array<EntityId>> timersIn; ///< By zone: the entities that may be waiting while the player is there.
    Array<int> depths; ///< By zone: steps from the start.

    Array<Ward> wards; ///< The level starts in the first.
    Array<int> wardOfZone; ///< Of those that have it, the one nearest to the start.
    ById<EntityId, int> wardOf;

    /// A death is this, then a wipe of what isWiped, and then each of the `restorings`.
    Act dying;
    ById<EntityId, char> isWiped;
    Array<Act> restorings;

    /// All that matter. Those that change together are neighbours, and the farthest from the start come first.
    Array<EntityId> variables;
};

} // namespace garrison
