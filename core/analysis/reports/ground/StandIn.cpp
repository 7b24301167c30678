#include "core/analysis/reports/ground/StandIn.h"

#include "core/ai/Questions.h"

namespace garrison {

StandIn::StandIn(std::shared_ptr<const World> world, const State& state, EntityId player)
    : m_simulation(std::move(world))
    , m_player(player)
{
    m_simulation.state() = state;
    refreshNav();
    for (Body& other : frame().players())
        other.alive = other.entity == player;
}

void StandIn::refreshNav()
{
    ++state().navVersion;
    m_frame.emplace(m_simulation.query());
}

void StandIn::stand(NavPoint spot)
{
    player().position = spot.position;
    player().cell = spot.cell;
}

bool StandIn::sees(const Body& enemy)
{
    const Vec3 eye = frame().eyeOf(player());
    for (int point = 0; point < frame().typeOf(enemy).targetPoints.count(); ++point) {
        if (isInSight(frame(), {eye, frame().targetPointOf(enemy, point)}))
            return true;
    }
    return isInSight(frame(), {eye, frame().eyeOf(enemy)});
}

Terrain terrainFrom(const Frame& frame, const Body& character, int cell)
{
    const NavView& nav = frame.navOf(character);
    return {nav.graph(), [&nav, cell](int other) { return nav.connects(cell, other); }};
}

Vec2 clampIntoVolume(const World& world, EntityId volume, Vec2 point)
{
    constexpr float kInset = 0.96f;
    const Volume& shape = world.fields<Volume>(volume);
    const Placed& placed = world.entities[volume];
    const Vec2 offset = point - flat(placed.position);
    if (shape.shape == Shape::Sphere) {
        const float radius = std::min(glm::length(offset), kInset * static_cast<float>(shape.radius));
        return flat(placed.position) + directionOr(offset, Vec2(0)) * radius;
    }
    const Vec2 half = flat(Vec3(shape.size)) * (kInset / 2);
    const Vec2 local = turned(offset, {-placed.facing.x, placed.facing.y});
    return flat(placed.position) + turned(glm::clamp(local, -half, half), placed.facing);
}

NavPoint findGroundIn(const Frame& frame, const Body& character, EntityId volume, const Terrain& terrain)
{
    constexpr int kMostProjections = 24;
    const NavGraph& graph = terrain.graph;
    const float height = frame.typeOf(character).height;
    Bounds bounds = frame.world.boundsOfVolume(volume);
    const Vec2 middle = flat(bounds.centre());
    bounds.min.y -= height;
    Array<int> cells;
    graph.findCells(bounds, cells);

    NavPoint best;
    // A cell and a footprint are both convex, so clamping into each in turn ends in both if they overlap.
    const auto tryFrom = [&](int cell, Vec2 point) {
        for (int i = 0; i < kMostProjections; ++i) {
            const NavPoint spot = graph.pointAt(cell, graph.clampInto(cell, point));
            if (frame.world.volumeContains(volume, raised(spot.position, height / 2))) {
                if (!best || lengthSquared(flat(spot.position) - middle) < lengthSquared(flat(best.position) - middle))
                    best = spot;
                return true;
            }
            if (const Vec2 next = clampIntoVolume(frame.world, volume, flat(spot.position));
                std::exchange(point, next) == next)
                break;
        }
        return false;
    };
    for (const int cell : cells) {
        if (!terrain.accepts(cell) || tryFrom(cell, middle))
            continue;
        // On a slope, only one end may be at the volume's height.
        for (const Corner& corner : graph.cornersOf(cell))
            tryFrom(cell, corner.position);
    }
    return best;
}

Vec3 referencePointOf(const Frame& frame, EntityId placer)
{
    const Placed& placed = frame.world.entities[placer];
    return placed.reference == kNone ? placed.position : frame.positionOf(placed.reference);
}

NavPoint findTriggerGround(const Frame& frame, const Body& player, EntityId placer, const Terrain& terrain)
{
    const Placer& fields = frame.world.fields<Placer>(placer);
    if (const EntityId volume = frame.world.entities[placer].volume;
        fields.trigger == Trigger::Volume && volume != kNone)
        return findGroundIn(frame, player, volume, terrain);
    if (fields.trigger != Trigger::Distance)
        return {};
    Array<int> scratch;
    return terrain.graph.nearest(referencePointOf(frame, placer), static_cast<float>(fields.spawnRange), scratch,
                                 terrain.accepts);
}

/// Improves on `best`, which has its distance, with ground round the point on which `works` holds.
static void findGroundNear(const Frame& frame, const Body& player, Vec3 point, float range, const Terrain& terrain,
                           const std::function<bool(Vec3 feet)>& works, std::pair<float, NavPoint>& best)
{
    const NavGraph& graph = terrain.graph;
    Array<int> cells;
    graph.findCells({raised(point - range, -frame.typeOf(player).height), point + range}, cells);
    for (const int cell : cells) {
        if (!terrain.accepts(cell))
            continue;
        const NavPoint nearest = graph.pointAt(cell, graph.clampInto(cell, flat(point)));
        // Right under a ledge, the ledge itself is in the way.
        for (const float back : {0.0f, 0.25f, 1.0f}) {
            const NavPoint spot = graph.pointAt(cell, flat(glm::mix(nearest.position, graph.centreOf(cell), back)));
            if (const float gap = glm::distance(spot.position, point); gap < best.first && works(spot.position))
                best = {gap, spot};
        }
    }
}

NavPoint findStrikeGround(const Frame& frame, const Body& player, const Body& target, float range,
                          const Terrain& terrain)
{
    std::pair<float, NavPoint> best{kInfinity, {}};
    for (int index = 0; index < frame.typeOf(target).targetPoints.count(); ++index) {
        const Vec3 point = frame.targetPointOf(target, index);
        const auto hits = [&](Vec3 feet) {
            return canStrike(frame, feet, frame.typeOf(player).height, range, point, target.entity);
        };
        findGroundNear(frame, player, point, range, terrain, hits, best);
    }
    return best.second;
}

NavPoint findUseGround(const Frame& frame, const Body& player, EntityId lever, const Terrain& terrain)
{
    std::pair<float, NavPoint> best{kInfinity, {}};
    const auto reaches = [&](Vec3 feet) { return checkUse(frame, player, feet, lever).isInReach(); };
    findGroundNear(frame, player, frame.world.entities[lever].position,
                   static_cast<float>(frame.world.fields<Switch>(lever).radius), terrain, reaches, best);
    return best.second;
}

Array<Vec3> stationsOf(const Frame& frame, const Body& enemy)
{
    const EntityId set = enemy.role == Role::Enemy ? frame.markupSetOf(enemy.entity) : kNone;
    if (set == kNone)
        return {enemy.position};
    Array<EntityId> markups = frame.world.entities[set].markups;
    std::erase_if(markups, [&](EntityId markup) { return !frame.state.entities[markup].enabled; });
    markups.emplace_back();
    Array<Vec3> stations;
    for (const EntityId markup : markups) {
        if (const auto spot = standAtMarkup(frame, enemy.entity, markup))
            stations.push_back(spot->position);
    }
    return stations;
}

} // namespace garrison
