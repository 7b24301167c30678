#include "core/ai/TargetMap.h"

#include <utility>

namespace garrison {

void TargetMap::gather(const Frame& frame)
{
    if (std::exchange(m_isGathered, true))
        return;
    for (const int faction : m_present) {
        m_factions[faction].grid.clear();
        m_factions[faction].spread = 0;
        m_factions[faction].isBuilt = false;
    }
    m_present.clear();
    for (int index = frame.world.destructibles.count(); index < frame.state.bodies.count(); ++index) {
        const Body& body = frame.state.bodies[index];
        if (!body.alive)
            continue;
        if (body.faction >= m_factions.count())
            m_factions.setCount(body.faction + 1);
        Members& members = m_factions[body.faction];
        if (members.grid.count() == 0)
            m_present.push_back(body.faction);
        members.grid.add(flat(body.position), index);
        members.spread = std::max(members.spread, frame.archetypeOf(body).pointSpread);
    }
}

const BodyGrid& TargetMap::gridOf(int faction)
{
    constexpr float kTargetSquare = 6; // metres
    Members& members = m_factions[faction];
    if (!std::exchange(members.isBuilt, true))
        members.grid.build(kTargetSquare);
    return members.grid;
}

int TargetMap::countHostileTo(const Frame& frame, int faction)
{
    gather(frame);
    int count = 0;
    for (const int other : m_present)
        count += frame.world.areHostile(faction, other) ? m_factions[other].grid.count() : 0;
    return count;
}

} // namespace garrison
