#include "core/analysis/problems/Floors.h"

#include "core/ai/World.h"
#include "core/analysis/problems/Survey.h"

#include <algorithm>

namespace garrison {

namespace {

/// How an entity needs the ground.
struct Stance {
    bool walks = false; ///< Otherwise it may hang in the air, and only being shut in counts.
    float headroom = AgentSize().height;
    float maySink = 0; ///< metres
};

/// How far above the point the floor is that covers it.
std::optional<float> depthUnderFloor(const World& world, const NavView& view, Vec3 point, const Stance& stance)
{
    constexpr float kStorey = 5; // metres
    constexpr float kSameFace = 0.01f; // metres
    const Level& level = *world.level;
    const Vec3 from = raised(point, kFootTolerance);
    const auto isFloor = [&](const RayHit& hit) {
        const float upward = glm::normalize(level.mesh.areaNormal(hit.triangle)).y;
        return (world.settings().nav.twoSided ? std::abs(upward) : upward) > 0.5f;
    };
    const Ray up{from, atHeight(flat(from), std::max(from.y, level.bounds.max.y) + 1)};
    const Array<RayHit> above = level.rays.allHits(up);
    const auto cover = std::ranges::find_if(above, isFloor);
    if (cover == above.end())
        return std::nullopt;
    const auto heightOf = [&](const RayHit& hit) { return up.at(hit.fraction).y - point.y; };
    const float depth = heightOf(*cover);

    const Ray down{from, atHeight(flat(from), std::min(from.y, level.bounds.min.y) - 1)};
    const RayHit below = level.rays.firstHit(down);
    const float drop = below ? point.y - down.at(below.fraction).y : kInfinity;
    // Terrain has no underside, whereas a roof or a bridge has.
    const bool isUnderTerrain = !below && cover == above.begin();
    const bool isShutIn = depth + (below ? drop : 0) < stance.headroom;
    const bool isNearerCover = stance.walks && depth < std::min(drop, kStorey);
    if (depth < stance.maySink || !(isUnderTerrain || isShutIn || isNearerCover))
        return std::nullopt;

    for (auto floor = cover; floor != above.end(); ++floor) {
        const auto next = std::find_if(floor, above.end(),
                                       [&](const RayHit& hit) { return heightOf(hit) > heightOf(*floor) + kSameFace; });
        if (!isFloor(*floor) || (next != above.end() && heightOf(*next) - heightOf(*floor) < stance.headroom))
            continue;
        // What stands on the ground under a table or a shelf is not meant to be on top of it.
        const Vec3 top = raised(point, heightOf(*floor));
        const NavPoint ground = view.nearest(top, 1);
        const bool isFurniture = drop <= kFootTolerance && (!ground || ground.position.y < top.y - kFootTolerance);
        return isFurniture ? std::nullopt : std::optional(heightOf(*floor));
    }
    return std::nullopt;
}

std::optional<Stance> stanceOf(const World& world, EntityId index, int agent)
{
    const Entity& entity = world.authored(index);
    // A box may be sunk into the floor on purpose.
    const auto sunk = [](double height) { return Stance{.maySink = static_cast<float>(height)}; };
    if (agent != kNone)
        return Stance{true, world.navGraphs[agent]->mesh().agent().height};
    if (const auto* volume = entity.as<Volume>())
        return sunk(volume->shape == Shape::Box ? volume->size.y : volume->radius);
    if (const auto* door = entity.as<Door>())
        return sunk(door->size.y / 2);
    if (const auto* destructible = entity.as<Destructible>())
        return sunk(destructible->size.y / 2);
    if (entity.as<Route>() || entity.as<NavLink>())
        return Stance{true};
    if (entity.as<Placer>() || entity.as<Markup>() || entity.as<Marker>())
        return Stance();
    return std::nullopt;
}

/// Those of its points that should be on the ground. A route's own position only carries its icon.
std::vector<Position*> feetOf(Entity& entity)
{
    std::vector<Position*> feet;
    if (auto* route = entity.as<Route>()) {
        for (Position& point : route->points)
            feet.push_back(&point);
        return feet;
    }
    feet.push_back(&entity.position);
    if (auto* link = entity.as<NavLink>())
        feet.push_back(&link->to);
    return feet;
}

} // namespace

QuickFix liftFix(const Entity& entity, std::function<void(Entity&)> lift)
{
    QuickFix fix = fixEntity("Lift it onto the floor", entity, std::move(lift));
    fix.titleForAll = "Lift all onto the floor";
    return fix;
}

std::optional<Lift> liftOntoFloor(const World& world, const NavView& view, EntityId index, int agent)
{
    const std::optional<Stance> stance = stanceOf(world, index, agent);
    if (!stance)
        return std::nullopt;
    Entity entity = world.authored(index);
    Lift lift;
    std::vector<std::pair<Position, double>> heights; // From where, and to what height.
    for (const Position* foot : feetOf(entity)) {
        const auto depth = depthUnderFloor(world, view, world.level->toLevel(*foot), *stance);
        if (!depth)
            continue;
        heights.emplace_back(*foot, std::round((foot->y + *depth) * 1000) / 1000 + 0.0);
        if (*depth > lift.depth)
            lift = {*depth, *foot, {}};
    }
    if (heights.empty())
        return std::nullopt;
    lift.fix = liftFix(entity, [heights](Entity& changed) {
        std::vector<Position*> points = feetOf(changed);
        points.push_back(&changed.position);
        for (Position* point : points) {
            if (const auto found = std::ranges::find(heights, *point, &std::pair<Position, double>::first);
                found != heights.end())
                point->y = found->second;
        }
    });
    return lift;
}

} // namespace garrison
