#pragma once

#include "core/ai/World.h"

namespace garrison {

class WorldBuilder;

/// Adds entities to a copy of a world, by the code that built the world.
class WorldGrower {
public:
    /// For the factions that the layout does not have.
    using FactionNamer = std::function<FactionId(const std::string&)>;

    WorldGrower(World& copy, const World& original);
    ~WorldGrower();

    /// The entity must outlast the world. Its references are to itself and the original's entities, and it starts
    /// out of everyone's way.
    void add(const Entity& entity, const FactionNamer& nameFaction);
    /// Builds the navigation of the enemy types that are in play and not yet placed. `known` is as in
    /// World::create().
    void prepareAgents(std::span<const FoundLeaps> known);

private:
    std::unique_ptr<WorldBuilder> m_builder;
};

} // namespace garrison
