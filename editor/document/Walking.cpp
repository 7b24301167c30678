#include "editor/document/Walking.h"

#include "core/ai/World.h"
#include "core/nav/Pathfinder.h"

#include <algorithm>

namespace garrison {

Walking::Walking(const Document& document)
    : m_document(document)
{
}

Walking::~Walking() = default;

const NavView* Walking::viewFor(const CharacterFields& character) const
{
    return m_document.world() ? viewOf(m_document.world()->agentLike(character)) : nullptr;
}

const NavView* Walking::viewOf(int agent) const
{
    if (m_world != m_document.world()) {
        m_views.clear();
        m_world = m_document.world();
    }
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

std::vector<Vec3> Walking::between(Vec3 from, Vec3 to, const std::string& route) const
{
    const World* world = m_document.world().get();
    if (!world)
        return {};
    const EntityId patrolled = route.empty() ? EntityId() : world->find(route);
    const auto patroller = std::ranges::find_if(world->entities, [&](const Placed& placed) {
        return patrolled != kNone && placed.route == patrolled && placed.type != kNone;
    });
    const NavView* view = viewOf(patroller == world->entities.end() ? 0 : world->types[patroller->type].agent);
    const Path path = Pathfinder().findPath(*view, from, to);
    return path.complete ? std::vector<Vec3>(path.points.begin(), path.points.end()) : std::vector<Vec3>();
}

} // namespace garrison
