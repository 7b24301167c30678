#pragma once

#include "core/ai/World.h"
#include "core/layout/Loadout.h"

#include <map>
#include <tuple>

namespace garrison {

/// Adds types' behaviours and abilities to a world, and leaves their `faction` and `agent` to the caller.
class TypeBuilder {
public:
    explicit TypeBuilder(World& world);

    BodyType build(const EnemyType& type);
    BodyType build(const Player& player);
    BodyType build(const Destructible& destructible) const;
    /// Shows a marker that is new to the world to the moves that were planned before it.
    void addMarker(EntityId marker);

private:
    BodyType withPhases(const EnemyType& type);
    BehaviourId behaviourFor(const EnemyType& type, const Loadout& loadout);
    void addAbilities(Behaviour& behaviour, const EnemyType& type, const AbilitySet& set);
    void addRules(Behaviour& behaviour, const EnemyType& type, const AbilitySet* set, const AiRules& rules) const;
    MovePlan planMove(const Move& move) const;

    World& m_world;
    /// By all that a behaviour takes from its type: the melee and missile ranges, the set and the rules.
    std::map<std::tuple<double, double, std::string, std::string>, BehaviourId> m_behaviours;
};

} // namespace garrison
