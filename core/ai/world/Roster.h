#pragma once

#include "core/ai/State.h"
#include "core/ai/world/WorldBuilder.h"

#include <deque>

namespace garrison {

/// A simulation's own copy of its world, with the entities that the state says were added.
///
/// Each different name, kind and set of fields is one entity for good, and adding it again only moves it. The world
/// does not shrink when the state goes back: it keeps what it has met, and the state is padded with those as absent.
class Roster {
public:
    explicit Roster(const World& original);

    const World& world() const { return m_world; }
    /// Makes the world fit the state, which costs little if it does already. References into the world may dangle.
    void follow(State& state);
    /// Enters the entity of a valid `add` step in the state, still absent, and in the world. kNone if there is no room.
    EntityId enrol(State& state, const Step& step);
    void prepareAgents(std::span<const FoundLeaps> known) { m_grower->prepareAgents(known); }

private:
    struct Met {
        std::uint64_t key;
        std::string text;
        Entity entity;
        std::vector<std::string> factions; ///< Those that building it asked for, in order.
    };

    void forgetAll();
    void placeAndName(const State& state);

    const World& m_original;
    World m_world;
    std::optional<WorldGrower> m_grower;
    std::deque<Met> m_met; ///< The world has views of their names.
    std::uint64_t m_stamp = 0;
};

} // namespace garrison
