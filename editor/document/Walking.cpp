#include "editor/document/Walking.h"

#include "core/ai/World.h"
#include "core/nav/Pathfinder.h"

namespace garrison {

Walking::Walking(const Document& document)
    : m_document(document)
{
}

Walking::~Walking() = default;

const NavView* Walking::viewFor(const CharacterFields& character) const
{
    if (m_world != m_document.world()) {
        m_views.clear();
        m_world = m_document.world();
    }
    if (!m_world)
        return nullptr;
    const int agent = std::max(0, m_world->agentOf(agentSizeOf(character, m_world->settings().nav)));
    auto& view = m_views[agent];
    if (!view)
        view = std::make_unique<NavView>(m_world->authoredNav(agent));
    return view.get();
}

std::optional<Vec3> Walking::nearest(Vec3 point, const CharacterFields& character) const
{
    constexpr float kReach = 1.2f; // metres
    const NavView* view = viewFor(character);
    const NavPoint found = view ? view->nearest(point, kReach + static_cast<float>(character.radius)) : NavPoint();
    return found.cell != kNone && std::abs(found.position.y - point.y) < kReach ? std::optional(found.position)
                                                                                : std::nullopt;
}

bool Walking::areApart(Vec3 from, Vec3 to, const CharacterFields& character) const
{
    const NavView* view = viewFor(character);
    const NavPoint start = view ? view->nearest(from) : NavPoint();
    const NavPoint end = view ? view->nearest(to) : NavPoint();
    return start && end && !view->connects(start.cell, end.cell);
}

std::vector<Vec3> Walking::between(Vec3 from, Vec3 to) const
{
    const NavView* view = viewFor(Player());
    const Path path = view ? Pathfinder().findPath(*view, from, to) : Path();
    return path.complete ? std::vector<Vec3>(path.points.begin(), path.points.end()) : std::vector<Vec3>();
}

} // namespace garrison
