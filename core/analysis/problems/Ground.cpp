// The problems of where things stand on the navmesh.

#include "core/ai/World.h"
#include "core/analysis/problems/Floors.h"
#include "core/analysis/problems/Survey.h"
#include "core/analysis/problems/Walkers.h"

#include <algorithm>
#include <map>
#include <set>

namespace garrison {

namespace {

/// The nearest ground, unless that is too far off to be what was meant.
std::optional<Position> groundNear(const World& world, const NavView& view, Vec3 point)
{
    for (const float range : {4.0f, 15.0f, 50.0f}) {
        if (const NavPoint found = view.nearest(point, range))
            return glm::round(world.level->toWorld(found.position) * 100.0) / 100.0;
    }
    return std::nullopt;
}

Problem& reportStranded(Survey& survey, const World& world, EntityId index, const NavView& view, bool isBuried)
{
    const Entity& entity = world.authored(index);
    const Vec3 point = world.entities[index].position;
    const bool canSnap = static_cast<bool>(view.nearest(point));
    const std::string message =
        fmt::format("{}{}", isBuried ? "is inside a solid part of the level" : "is more than 2 m from the navmesh",
                    entity.kind() == Kind::Placer && !canSnap ? ", so its enemy cannot spawn" : "");
    const bool isHarmless = entity.kind() == Kind::Placer && canSnap;
    Problem& problem = survey.report(isHarmless ? Severity::Warning : Severity::Error,
                                     isBuried ? "inside-solid" : "off-navmesh", &entity, message);
    if (const auto ground = groundNear(world, view, point))
        problem.fix =
            fixEntity("Move it to the navmesh", entity, [to = *ground](Entity& changed) { changed.position = to; });
    return problem;
}

bool isBuried(const World& world, const NavView& view, Vec3 feet)
{
    constexpr float kOnGround = 0.3f; // metres
    constexpr float kWaist = 0.9f; // metres
    // There is no navmesh inside solids, which spares the rays for nearly everything.
    return !world.settings().nav.twoSided && !view.nearest(feet, kOnGround)
        && world.level->isInsideSolid(raised(feet, kWaist));
}

/// Reports the first thing that keeps an agent from walking the route, and gives its start if there is none.
NavPoint checkRoute(Survey& survey, const World& world, EntityId route, const NavView& view)
{
    const Entity& entity = world.authored(route);
    const Route& fields = *entity.as<Route>();
    const auto report = [&](int point, const std::string& message) -> Problem& {
        Problem& problem = survey.report(Severity::Error, "route-unwalkable", &entity, message);
        problem.position = fields.points[static_cast<std::size_t>(point)];
        return problem;
    };
    Array<NavPoint> stops;
    for (const Vec3 point : world.entities[route].points) {
        const int i = stops.add(view.nearest(point));
        if (stops[i])
            continue;
        Problem& problem = report(i, fmt::format("point {} is more than 2 m from the navmesh", i + 1));
        if (const auto ground = groundNear(world, view, point)) {
            problem.fix = fixEntity("Move the point to the navmesh", entity, [i, to = *ground](Entity& changed) {
                if (auto* moved = changed.as<Route>(); moved && std::ssize(moved->points) > i)
                    moved->points[static_cast<std::size_t>(i)] = to;
            });
        }
        return {};
    }
    for (int from = 0; from < stops.count(); ++from) {
        const bool isLast = from + 1 == stops.count();
        const int next = isLast ? (fields.repeat == Repeat::Loop ? 0 : from) : from + 1;
        const int back = from > 0 && fields.repeat == Repeat::PingPong ? from - 1 : from;
        for (const int to : {next, back}) {
            if (!view.connects(stops[from].cell, stops[to].cell)) {
                report(to, fmt::format("no path leads from point {} to point {}", from + 1, to + 1));
                return {};
            }
        }
    }
    return stops.empty() ? NavPoint() : stops[0];
}

} // namespace

void checkNavMeshes(Survey& survey, const World& world)
{
    for (const auto& mesh : world.navMeshes()) {
        const AgentSize agent = mesh->agent();
        const bool isDefault = agent == world.agents[0].size;
        if (mesh->whyEmpty().empty())
            continue;
        const std::string whose =
            isDefault ? "" : fmt::format(" for a radius of {:g} m and a height of {:g} m", agent.radius, agent.height);
        survey.report(Severity::Error, "navmesh-empty", nullptr,
                      fmt::format("The navmesh{} is empty. {}", whose, mesh->whyEmpty()));
        if (isDefault)
            return;
    }
}

void checkPlacement(Survey& survey, const World& world)
{
    const Array<NavView> views = openestGround(world);
    for (const EntityId i : world.entities.ids()) {
        const Placed& placed = world.entities[i];
        const bool isCheckpoint = placed.kind == Kind::Checkpoint && world.navGraphs[0]->mesh().polygonCount() > 0;
        const int agent = isCheckpoint ? 0 : walkingAgentOf(world, i);
        const std::optional<Lift> lift = liftOntoFloor(world, views[0], i, agent);
        const bool buried = (agent != kNone || placed.kind == Kind::Markup)
            && isBuried(world, views[std::max(agent, 0)], placed.position);
        Problem* problem = nullptr;
        if (agent != kNone && (buried || !views[agent].nearest(placed.position))) {
            problem = &reportStranded(survey, world, i, views[agent], buried);
        } else if (buried) {
            problem = &survey.report(Severity::Warning, "inside-solid", &world.authored(i),
                                     "is inside a solid part of the level, so it is never seen or chosen");
        } else if (agent != kNone && !lift && !views[agent].groundFor(*world.level, placed.position)) {
            problem = &survey.report(Severity::Warning, "walled-in", &world.authored(i),
                                     "has no room to stand on its own side of the walls");
        } else if (lift) {
            const bool isItself = lift->place == world.authored(i).position && placed.kind != Kind::Route;
            problem = &survey.report(
                Severity::Warning, "under-floor", &world.authored(i),
                fmt::format("{} {:.1f} m under the floor", isItself ? "is" : "has a point", lift->depth));
            problem->position = lift->place;
        }
        if (problem && lift)
            problem->fix = lift->fix;
    }
}

void checkLinks(Survey& survey, const World& world)
{
    const auto hasGround = [](const auto& graph) { return graph->mesh().polygonCount() > 0; };
    for (int link = 0; link < world.linkEntities.count() && hasGround(world.navGraphs[0]); ++link) {
        if (std::ranges::any_of(world.navGraphs, [&](const auto& graph) { return graph->links[link].isAttached(); }))
            continue;
        const Entity& entity = world.authored(world.linkEntities[link]);
        const bool isNearEnd = !world.navGraphs[0]->links[link].from;
        survey
            .report(Severity::Error, "off-navmesh", &entity,
                    fmt::format("its {} end is more than 2 m from the navmesh, so it joins nothing",
                                isNearEnd ? "near" : "far"))
            .position = isNearEnd ? entity.position : entity.as<NavLink>()->to;
    }
}

void checkRoutes(Survey& survey, const World& world)
{
    const Array<NavView> views = openestGround(world);
    std::map<std::pair<EntityId, int>, NavPoint> starts; // By route and agent.
    std::set<EntityId> patrolled;
    for (const EntityId i : world.entities.ids()) {
        const Placed& placed = world.entities[i];
        const int agent = walkingAgentOf(world, i);
        if (agent == kNone || placed.route == kNone || world.fields<Placer>(i).mode != Mode::Patrol)
            continue;
        patrolled.insert(placed.route);
        const auto [entry, isNew] = starts.try_emplace({placed.route, agent});
        if (isNew)
            entry->second = checkRoute(survey, world, placed.route, views[agent]);
        const NavPoint post = views[agent].nearest(placed.position);
        if (post && entry->second && !views[agent].connects(post.cell, entry->second.cell)) {
            survey.report(Severity::Error, "route-unwalkable", &world.authored(i),
                          fmt::format("no path leads from it to its route \"{}\"", world.nameOf(placed.route)));
        }
    }
    for (const EntityId i : world.entities.ids()) {
        if (world.entities[i].kind == Kind::Route && !patrolled.contains(i))
            checkRoute(survey, world, i, views[0]);
    }
}

void checkOrderedWalks(Survey& survey, const World& world)
{
    Array<NavView> views;
    for (const Edge& order : world.wiring.edges()) {
        const EntityId place = order.effect == Effect::Go ? world.find(order.with) : kNone;
        const int agent = walkingAgentOf(world, order.to);
        // A character may be anywhere by then.
        if (place == kNone || agent == kNone || world.has(place, Trait::Character))
            continue;
        if (views.empty())
            views = openestGround(world);
        const NavPoint from = views[agent].nearest(world.entities[order.to].position);
        const NavPoint to = views[agent].nearest(world.entities[place].position);
        if (from && to && !views[agent].connects(from.cell, to.cell)) {
            survey.report(Severity::Warning, "order-unwalkable", &world.authored(order.from),
                          fmt::format("sends \"{}\" to \"{}\", but no path leads there, so it never arrives",
                                      world.nameOf(order.to), order.with));
        }
    }
}

} // namespace garrison
