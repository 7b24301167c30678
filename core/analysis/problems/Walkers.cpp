#include "core/analysis/problems/Walkers.h"

namespace garrison {

Array<Obstacle> fewestObstacles(const World& world)
{
    Array<Obstacle> obstacles = world.obstacles;
    for (int i = 0; i < obstacles.count(); ++i)
        obstacles[i].standing &= world.entities[world.obstacleEntities[i]].kind == Kind::Volume;
    return obstacles;
}

Array<NavView> openestGround(const World& world)
{
    const Array<Obstacle> obstacles = fewestObstacles(world);
    Array<NavView> views;
    for (const auto& graph : world.navGraphs)
        views.emplace_back(graph, obstacles);
    return views;
}

int walkingAgentOf(const World& world, EntityId entity)
{
    const Placed& placed = world.entities[entity];
    if (!world.has(entity, Trait::Character) || placed.type == kNone)
        return kNone;
    if (placed.markupSet != kNone && world.fields<MarkupSet>(placed.markupSet).move != MarkupMove::Walk)
        return kNone;
    const int agent = world.types[placed.type].agent;
    return world.navGraphs[agent]->mesh().polygonCount() > 0 ? agent : kNone;
}

} // namespace garrison
