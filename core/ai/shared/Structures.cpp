#include "core/ai/shared/Structures.h"

#include <cstring>

namespace garrison {

template <typename T>
static bool haveSameBytes(const Array<T>& a, const Array<T>& b)
{
    return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

Structures::Structures(const World& world)
    : m_world(world)
    , m_grounds(world.navGraphs.size())
{
}

void Structures::follow(const State& state)
{
    m_grounds.resize(m_world.navGraphs.size());
    if (haveSameBytes(state.obstacles, m_obstacles) && haveSameBytes(state.linksOpen, m_linksOpen)
        && (state.additionsStamp == m_additionsStamp || m_obstacles.empty()
            || !m_world.wasAdded(m_world.obstacleEntities.back())))
        return;
    m_additionsStamp = state.additionsStamp;
    m_obstacles = state.obstacles;
    m_linksOpen = state.linksOpen;
    for (Ground& ground : m_grounds)
        ground.isStale = true;
    gatherSolids(state);
}

void Structures::refresh(int agent)
{
    Ground& ground = m_grounds[agent];
    if (ground.view)
        ground.view->update(m_obstacles, m_linksOpen);
    else
        ground.view = std::make_unique<NavView>(m_world.navGraphs[agent], m_obstacles, m_linksOpen);
    ground.pathfinder.forget();
    ground.isStale = false;
}

void Structures::gatherSolids(const State& state)
{
    constexpr float kDestructibleSquare = 8; // metres
    m_barriers.clear();
    for (int i = 0; i < m_obstacles.count(); ++i) {
        const EntityId entity = m_world.obstacleEntities[i];
        const auto* destructible = m_world.authored(entity).as<Destructible>();
        const bool blocksSight = destructible ? destructible->blocksSight : m_world.entities[entity].kind == Kind::Door;
        if (m_obstacles[i].standing && (blocksSight || (destructible && destructible->blocksNav)))
            m_barriers.add({m_obstacles[i].box, entity, blocksSight});
    }
    m_barriers.build();

    m_destructibles.clear();
    m_spread = 0;
    m_hasTracked = false;
    for (const EntityId entity : m_world.destructibles) {
        const Placed& placed = m_world.entities[entity];
        if (!m_obstacles[placed.obstacle].standing)
            continue;
        m_destructibles.add(flat(m_obstacles[placed.obstacle].box.base), state.entities[entity].body);
        m_spread = std::max(m_spread, m_world.types[placed.type].pointSpread);
        m_hasTracked = m_hasTracked || m_world.types[placed.type].trackedByAi;
    }
    m_destructibles.build(kDestructibleSquare);
}

} // namespace garrison
