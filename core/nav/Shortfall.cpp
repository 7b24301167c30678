#include "core/nav/Shortfall.h"

#include "core/nav/LeapFinder.h"
#include "core/nav/Pathfinder.h"

#include <limits>

namespace garrison {

namespace {

/// In metres, over all three limits.
float excessOf(const Leap& leap, Agility own)
{
    const Agility both = own.with(leap.needs);
    return (both.maxDrop - own.maxDrop) + (both.maxMantle - own.maxMantle) + (both.maxJump - own.maxJump);
}

} // namespace

Shortfall findShortfall(const Level& level, const BakeSettings& settings, const NavView& view, Agility own,
                        NavPoint from, NavPoint to)
{
    constexpr Agility kPlausible{.maxDrop = 8, .maxMantle = 3, .maxJump = 4};
    constexpr float kAround = 8; // metres
    // The walk that is as bad as a link that it may not take, or as one metre more of agility.
    constexpr float kDetour = 200; // metres

    const NavGraph& present = view.graph();
    Array<Link> links;
    Array<Leap> leaps;
    for (const NavGraph::AttachedLink& link : present.links) {
        if (link.leap)
            leaps.push_back(*link.leap);
        else
            links.push_back({link.from.position, link.to.position, link.twoWay, link.isAttached()});
    }
    const Bounds around{glm::min(from.position, to.position) - kAround, glm::max(from.position, to.position) + kAround};
    for (const Leap& leap : findLeaps(level, settings, present.sharedMesh(), own.with(kPlausible), around)) {
        if (excessOf(leap, own) > 0)
            leaps.push_back(leap);
    }

    Array<Obstacle> obstacles(view.obstacles().begin(), view.obstacles().end());
    for (Obstacle& obstacle : obstacles)
        obstacle.moved = false;
    const auto graph = std::make_shared<NavGraph>(present.sharedMesh(), obstacles, links, std::move(leaps));
    const auto isLacked = [&](int index) {
        const Leap* leap = graph->links[index].leap;
        return leap ? excessOf(*leap, own) > 0 : !present.links[index].isAllowed;
    };
    for (int index = 0; index < graph->links.count(); ++index) {
        NavGraph::AttachedLink& link = graph->links[index];
        if (isLacked(index))
            link.cost += kDetour * (link.leap ? 1 + excessOf(*link.leap, own) : 1);
    }

    const NavView widened(graph, obstacles, view.linksOpen());
    const NavPoint start = widened.nearest(from.position);
    const NavPoint goal = widened.nearest(to.position);
    Shortfall lacks;
    if (!start || !goal)
        return lacks;
    Pathfinder pathfinder;
    for (const Waypoint& waypoint : pathfinder.plan(widened, start, goal, std::numeric_limits<int>::max())) {
        if (waypoint.way == kNone || !isLacked(waypoint.way / 2))
            continue;
        if (const Leap* leap = graph->links[waypoint.way / 2].leap)
            lacks.leaps.push_back(*leap);
        else
            lacks.links.push_back(waypoint.way / 2);
    }
    return lacks;
}

} // namespace garrison
