#include "core/ai/shared/TargetMap.h"

#include <utility>

namespace garrison {

void TargetMap::gather(const Frame& frame)
{
    if (std::exchange(m_isGathered, true))
        return;
    for (const FactionId faction : m_present) {
        m_factions[faction].grid.clear();
        m_factions[faction].spread = 0;
        m_factions[faction].isBuilt = false;
    }
    m_present.clear();
    frame.forEachCharacter([&](BodyId index, const Body& body) {
        if (!m_factions.has(body.faction))
            m_factions.setCount(body.faction.index() + 1);
        Members& members = m_factions[body.faction];
        if (members.grid.count() == 0)
            m_present.push_back(body.faction);
        members.grid.add(flat(body.position), index);
        members.spread = std::max(members.spread, frame.typeOf(body).pointSpread);
    });
}

const BodyGrid& TargetMap::gridOf(FactionId faction)
{
    constexpr float kTargetSquare = 6; // metres
    Members& members = m_factions[faction];
    if (!std::exchange(members.isBuilt, true))
        members.grid.build(kTargetSquare);
    return members.grid;
}

int TargetMap::countHostileTo(const Frame& frame, FactionId faction)
{
    gather(frame);
    int count = 0;
    for (const FactionId other : m_present)
        count += frame.world.areHostile(faction, other) ? m_factions[other].grid.count() : 0;
    return count;
}

} // namespace garrison
