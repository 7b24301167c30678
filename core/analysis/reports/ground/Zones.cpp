#include "core/analysis/reports/ground/Zones.h"

#include "core/analysis/reports/ground/StandIn.h"

namespace garrison {

namespace {

Bounds boundsOfSensor(const World& world, EntityId sensor)
{
    if (world.entities[sensor].kind == Kind::Volume)
        return world.boundsOfVolume(sensor);
    const auto radius = static_cast<float>(world.fields<Checkpoint>(sensor).radius);
    return {world.entities[sensor].position - radius, world.entities[sensor].position + radius};
}

} // namespace

bool isPassable(const World& world, const State& state, std::span<const EntityId> barriers, EntityId link)
{
    const auto stands = [&](EntityId barrier) { return state.obstacles[world.entities[barrier].obstacle].standing; };
    return std::ranges::none_of(barriers, stands) && (link == kNone || state.linksOpen[world.entities[link].link] != 0);
}

Zones::Zones(const World& world, EntityId player, std::span<const EntityId> sensors)
    : m_world(world)
    , m_height(world.types[world.entities[player].type].height)
    , m_graph(world.navGraphs[world.types[world.entities[player].type].agent])
{
    if (!sensors.empty())
        cutAlong(sensors);
    label(sensors);
    for (const Portal& portal : m_graph->portals) {
        addWay(portal.from, portal.to, kNone);
        addWay(portal.to, portal.from, kNone);
    }
    for (int way = 0; way < 2 * m_graph->links.count(); ++way) {
        if (isForPlayer(way))
            addWay(m_graph->startOf(way).cell, m_graph->endOf(way).cell, way);
    }
}

/// A graph cuts along an obstacle's outline grown by the agent's radius, so each sensor goes in as an obstacle that is
/// smaller by as much. Its covers are marked as moved, which tells them from those of real obstacles.
void Zones::cutAlong(std::span<const EntityId> sensors)
{
    // A round outline has twelve sides, whose corners must lie inside the circle.
    constexpr float kInscribed = 0.96f;
    Array<Obstacle> outlines;
    Array<int> scratch;
    for (const EntityId sensor : sensors) {
        const Placed& placed = m_world.entities[sensor];
        const Volume* volume = m_world.authored(sensor).as<Volume>();
        Obstacle outline{.round = !volume || volume->shape == Shape::Sphere, .moved = true};
        if (outline.round) {
            const float radius = boundsOfSensor(m_world, sensor).size().x / 2;
            const Vec3 centre = raised(placed.position, volume ? -m_height / 2 : 0);
            const NavPoint ground = m_graph->nearest(centre, radius, scratch, [](int) { return true; });
            const float rise = ground ? ground.position.y - centre.y : radius;
            const float width = 2 * kInscribed * std::sqrt(std::max(0.0f, square(radius) - square(rise)));
            outline.box = {raised(placed.position, -radius), {width, 2 * radius, width}};
        } else {
            outline.box = {placed.position, volume->size, placed.facing};
        }
        outline.box.size -= Vec3(2, 0, 2) * m_graph->mesh().agent().radius;
        outlines.push_back(outline);
    }
    auto graph = std::make_shared<NavGraph>(*m_graph);
    graph->cutMoved(outlines);
    m_graph = std::move(graph);
}

bool Zones::senses(EntityId sensor, const Ray& feet) const
{
    if (m_world.entities[sensor].kind == Kind::Volume)
        return m_world.volumeMeets(sensor, {raised(feet.from, m_height / 2), raised(feet.to, m_height / 2)});
    return feet.distanceTo(m_world.entities[sensor].position) <= m_world.fields<Checkpoint>(sensor).radius;
}

Array<EntityId> Zones::obstaclesIn(int firstCover) const
{
    Array<EntityId> obstacles;
    for (int i = firstCover; i != kNone; i = m_graph->covers[i].next) {
        if (!m_graph->covers[i].moved)
            obstacles.push_back(m_world.obstacleEntities[m_graph->covers[i].obstacle]);
    }
    sortUnique(obstacles);
    return obstacles;
}

void Zones::label(std::span<const EntityId> sensors)
{
    const NavGraph& graph = *m_graph;
    Array<Array<EntityId>> sensorsOver(graph.cells.size());
    Array<int> cells;
    for (const EntityId sensor : sensors) {
        Bounds bounds = boundsOfSensor(m_world, sensor);
        bounds.min.y -= m_height;
        graph.findCells(bounds, cells);
        for (const int cell : cells) {
            if (const Vec3 centre = graph.centreOf(cell); senses(sensor, {centre, centre}))
                sensorsOver[cell].push_back(sensor);
        }
    }
    for (Array<EntityId>& over : sensorsOver)
        sortUnique(over);

    m_zoneOf.fill(graph.cells.count(), kNone);
    for (int seed = 0; seed < graph.cells.count(); ++seed) {
        if (m_zoneOf[seed] != kNone)
            continue;
        m_zoneOf[seed] = m_zones.add({obstaclesIn(graph.cells[seed].cover), sensorsOver[seed], {seed}});
        Zone& zone = m_zones.back();
        float largest = -1;
        for (int i = 0; i < zone.cells.count(); ++i) {
            const int cell = zone.cells[i];
            const Vec3 centre = graph.centreOf(cell);
            for (const Corner& corner : graph.cornersOf(cell))
                zone.bounds.add(atHeight(corner.position, centre.y));
            if (const float area = graph.areaOf(cell); area > largest) {
                largest = area;
                zone.middle = centre;
            }
            for (const int portal : graph.portalsOf(cell)) {
                const int next = graph.portals[portal].beyond(cell);
                if (m_zoneOf[next] == kNone && sensorsOver[next] == zone.sensors
                    && obstaclesIn(graph.cells[next].cover) == zone.obstacles)
                    m_zoneOf[zone.cells[zone.cells.add(next)]] = m_zoneOf[seed];
            }
        }
    }
}

Array<EntityId> Zones::barriersAcross(int linkWay) const
{
    return obstaclesIn(m_graph->links[linkWay / 2].cover);
}

bool Zones::isForPlayer(int linkWay) const
{
    const NavGraph::AttachedLink& link = m_graph->links[linkWay / 2];
    return link.isAttached() && link.isAllowed && (linkWay % 2 == 0 || link.twoWay);
}

EntityId Zones::linkOf(int linkWay) const
{
    return m_graph->links[linkWay / 2].leap ? EntityId() : m_world.linkEntities[linkWay / 2];
}

void Zones::addWay(int fromCell, int toCell, int linkWay)
{
    Way way{.from = m_zoneOf[fromCell], .to = m_zoneOf[toCell], .linkWay = linkWay};
    if (way.from == way.to)
        return;
    // One on whom a door has shut is pushed out, so only what is new in the way bars it.
    std::ranges::set_difference(m_zones[way.to].obstacles, m_zones[way.from].obstacles,
                                std::back_inserter(way.barriers));
    if (linkWay != kNone) {
        way.link = linkOf(linkWay);
        way.barriers = barriersAcross(linkWay);
        for (const int end : {way.from, way.to})
            std::ranges::copy(m_zones[end].obstacles, std::back_inserter(way.barriers));
        sortUnique(way.barriers);
    }
    Array<int>& known = m_zones[way.from].ways;
    const auto isAlike = [&](int other) {
        return m_ways[other].to == way.to && m_ways[other].barriers == way.barriers && m_ways[other].link == way.link;
    };
    if (std::none_of(known.rbegin(), known.rend(), isAlike))
        known.push_back(m_ways.add(std::move(way)));
}

NavPoint Zones::groundAt(Vec3 point) const
{
    Array<int> scratch;
    return m_graph->nearest(point, NavGraph::kSnapRange, scratch, [](int) { return true; });
}

} // namespace garrison
