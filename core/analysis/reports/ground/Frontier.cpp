#include "core/analysis/reports/ground/Frontier.h"

#include "core/analysis/reports/ground/StandIn.h"

#include <set>

namespace garrison {

Frontier::Frontier(const World& world, const State& state, EntityId player, float attackRange,
                   Array<std::uint8_t>& reached, std::function<void(EntityId)> wake)
    : m_world(world)
    , m_state(state)
    , m_zones(world, player, {})
    , m_reached(reached)
    , m_wake(std::move(wake))
    , m_isReached(static_cast<std::size_t>(m_zones.count()))
    , m_near(m_isReached.size())
    , m_waysThrough(world.entities.size())
{
    for (int way = 0; way < m_zones.ways().count(); ++way) {
        for (const EntityId barrier : m_zones.ways()[way].barriers)
            m_waysThrough[barrier].push_back(way);
        if (const EntityId link = m_zones.ways()[way].link; link != kNone)
            m_waysThrough[link].push_back(way);
    }
    const Vec3 margin(std::max(attackRange, world.types[world.entities[player].type].height));
    Array<int> cells;
    const auto noteNear = [&](EntityId entity, const Bounds& bounds) {
        graph().findCells({bounds.min - margin, bounds.max + margin}, cells);
        for (const int cell : cells) {
            if (Array<EntityId>& list = m_near[m_zones.zoneOf(cell)]; list.empty() || list.back() != entity)
                list.push_back(entity);
        }
    };
    for (const EntityId entity : world.entities.ids()) {
        const Placed& placed = world.entities[entity];
        if (placed.kind == Kind::Placer || placed.kind == Kind::Switch || placed.kind == Kind::Destructible)
            noteNear(entity, {placed.position, placed.position});
        if (placed.volume != kNone)
            noteNear(entity, world.boundsOfVolume(placed.volume));
    }
}

void Frontier::flood(int zone)
{
    if (std::exchange(m_isReached[zone], 1))
        return;
    for (Array<int> pending{zone}; !pending.empty();) {
        const int next = pending.back();
        pending.pop_back();
        for (const int cell : m_zones[next].cells)
            m_reached[cell] = 1;
        std::ranges::for_each(m_near[next], m_wake);
        for (const int index : m_zones[next].ways) {
            if (const Zones::Way& way = m_zones.ways()[index]; isOpen(way) && !std::exchange(m_isReached[way.to], 1))
                pending.push_back(way.to);
        }
    }
}

void Frontier::startFrom(std::span<const NavPoint> starts)
{
    m_reached.fill(graph().cells.count());
    m_isReached.fill(m_zones.count());
    for (const NavPoint start : starts) {
        if (start && isPassable(m_world, m_state, m_zones[m_zones.zoneOf(start.cell)].obstacles))
            flood(m_zones.zoneOf(start.cell));
    }
}

void Frontier::open(EntityId entity)
{
    for (const int index : m_waysThrough[entity]) {
        if (const Zones::Way& way = m_zones.ways()[index]; m_isReached[way.from] && isOpen(way))
            flood(way.to);
    }
}

bool Frontier::joins(NavPoint from, std::span<const NavPoint> spots, std::span<const EntityId> shut) const
{
    std::set<int> wanted;
    for (const NavPoint spot : spots)
        wanted.insert(m_zones.zoneOf(spot.cell));
    const auto isShut = [&](std::span<const EntityId> barriers) {
        return std::ranges::find_first_of(barriers, shut) != barriers.end();
    };
    Array<int> zones{m_zones.zoneOf(from.cell)};
    std::set<int> seen{zones.front()};
    if (isShut(m_zones[zones.front()].obstacles))
        return false;
    for (int i = 0; i < zones.count() && !wanted.empty(); ++i) {
        wanted.erase(zones[i]);
        for (const int index : m_zones[zones[i]].ways) {
            if (const Zones::Way& way = m_zones.ways()[index];
                isOpen(way) && !isShut(way.barriers) && seen.insert(way.to).second)
                zones.push_back(way.to);
        }
    }
    return wanted.empty();
}

Array<EntityId> Frontier::wallsInTheWay(const std::function<bool(EntityId)>& canBreak) const
{
    const auto stands = [&](EntityId barrier) { return !isPassable(m_world, m_state, {&barrier, 1}); };
    Array<int> cameBy;
    cameBy.fill(m_zones.count(), kNone);
    Array<int> queue;
    for (int zone = 0; zone < m_zones.count(); ++zone) {
        if (m_isReached[zone])
            queue.push_back(zone);
    }
    Array<EntityId> walls;
    for (int i = 0; i < queue.count(); ++i) {
        for (const int index : m_zones[queue[i]].ways) {
            const Zones::Way& way = m_zones.ways()[index];
            const auto gives = [&](EntityId barrier) { return !stands(barrier) || canBreak(barrier); };
            if (m_isReached[way.to] || cameBy[way.to] != kNone || !std::ranges::all_of(way.barriers, gives)
                || !isPassable(m_world, m_state, {}, way.link))
                continue;
            cameBy[way.to] = index;
            queue.push_back(way.to);
            if (std::ranges::any_of(m_zones[way.to].obstacles, stands))
                continue;
            // Back to the last open ground, whose own way is listed already.
            for (int back = index; back != kNone;) {
                const Zones::Way& step = m_zones.ways()[back];
                std::ranges::copy_if(step.barriers, std::back_inserter(walls), stands);
                back = std::ranges::any_of(m_zones[step.from].obstacles, stands) ? cameBy[step.from] : kNone;
            }
        }
    }
    sortUnique(walls);
    return walls;
}

} // namespace garrison
