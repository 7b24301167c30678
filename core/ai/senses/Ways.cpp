#include "core/ai/senses/Ways.h"

#include "core/ai/senses/Senses.h"

#include <utility>

namespace garrison {

Ways::Ways(const Frame& frame, const Body& character)
    : m_frame(frame)
    , m_nav(frame.navOf(character))
    , m_from(frame.groundOf(character))
{
}

NavPoint Ways::groundNear(Vec3 point, float range) const
{
    return m_nav.graph().nearest(point, range, m_frame.workspace.senses->cells,
                                 [&](int cell) { return m_from && m_nav.connects(m_from.cell, cell); });
}

float Ways::lengthTo(NavPoint place)
{
    if (!m_from || !place || !m_nav.connects(m_from.cell, place.cell))
        return kInfinity;
    if (place.cell == m_from.cell || m_nav.canWalkStraight(m_from, place.position))
        return glm::distance(m_from.position, place.position);
    Search& search = m_frame.workspace.senses->waySearch;
    if (!std::exchange(m_hasBegun, true))
        search.begin(m_nav, m_from, Search::Direction::FromRoot);
    const int node = search.reach(m_nav, place);
    return node == kNone ? kInfinity : search.node(node).costTo(flat(place.position));
}

} // namespace garrison
