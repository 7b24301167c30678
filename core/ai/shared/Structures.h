#pragma once

#include "core/ai/State.h"
#include "core/ai/shared/BarrierTree.h"
#include "core/ai/shared/BodyGrid.h"

namespace garrison {

/// All that follows from which doors, walls and links stand: navmeshes, searches, barriers to rays, and where the
/// destructibles are. Each is brought up to date when it is next asked for.
class Structures {
public:
    explicit Structures(const World& world);

    /// Takes note of the state's obstacles and links, which costs little if they are as they were.
    void follow(const State& state);

    const NavView& nav(int agent)
    {
        Ground& ground = m_grounds[agent];
        if (ground.isStale)
            refresh(agent);
        return *ground.view;
    }
    /// For the view that nav() last gave.
    Pathfinder& pathfinder(int agent) { return m_grounds[agent].pathfinder; }

    BarrierTree& barriers() { return m_barriers; }
    /// The standing destructibles' bodies.
    const BodyGrid& destructibles() const { return m_destructibles; }
    /// How far from its position, on the ground plane, a destructible's target point can be.
    float destructibleSpread() const { return m_spread; }
    /// Whether enemies may lock on to any of them.
    bool hasTrackedDestructibles() const { return m_hasTracked; }

private:
    struct Ground {
        std::unique_ptr<NavView> view;
        Pathfinder pathfinder;
        bool isStale = true;
    };

    void refresh(int agent);
    void gatherSolids(const State& state);

    const World& m_world;
    Array<Obstacle> m_obstacles;
    Array<std::uint8_t> m_linksOpen;
    std::uint64_t m_additionsStamp = 0; ///< The same box may be another entity's after an `add`.
    Array<Ground> m_grounds;
    BarrierTree m_barriers;
    BodyGrid m_destructibles;
    float m_spread = 0;
    bool m_hasTracked = false;
};

} // namespace garrison
