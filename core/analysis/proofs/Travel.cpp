#include "core/analysis/proofs/Travel.h"

#include "core/analysis/reports/Report.h"
#include "core/nav/Pathfinder.h"

#include <queue>
#include <unordered_map>

namespace garrison {

namespace {

struct Visit {
    Vec3 entry{0};
    Vec3 takeOff{0}; ///< Where the step into it begins.
    float cost = kInfinity;
    int before = kNone;
};

/// The cells of the way, each with how it is entered.
using Trail = Array<std::pair<int, Visit>>;

Trail findTrail(const Zones& zones, const Performance& performance, const Journey& journey)
{
    // A sliver is a poor place to stand, or to aim a walk through.
    constexpr float kSliverArea = 0.1f; // square metres
    constexpr float kSliverCost = 4; // metres
    const NavGraph& graph = zones.graph();
    const NavPoint start = zones.groundAt(performance.player().position);
    const int spotCell = journey.spot ? zones.groundAt(*journey.spot).cell : kNone;
    const auto isOpen = [&](std::span<const EntityId> barriers, EntityId link = kNone) {
        return isPassable(performance.world(), performance.state(), barriers, link);
    };
    // A cell that ends the journey by being entered is a place apart from the same cell passed through.
    const int entered = graph.cells.count();
    std::unordered_map<int, Visit> visits{{start.cell, {start.position, start.position, 0}}};
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> queue;
    for (queue.emplace(0, start.cell); start && !queue.empty();) {
        const auto [cost, cell] = queue.top();
        queue.pop();
        const Visit here = visits[cell];
        if (cost > here.cost)
            continue;
        const bool isInZone = cell < entered && zones.zoneOf(cell) == journey.zone;
        if (journey.enteredFrom != kNone ? cell >= entered : journey.spot ? cell == spotCell : isInZone) {
            Trail trail;
            for (int back = cell; back != kNone; back = visits[back].before)
                trail.emplace_back(back % entered, visits[back]);
            std::ranges::reverse(trail);
            return trail;
        }
        const int from = zones.zoneOf(cell);
        const auto offer = [&, cell = cell](int next, Vec3 takeOff, Vec3 entry) {
            const int to = zones.zoneOf(next);
            const bool ends = from == journey.enteredFrom && to == journey.zone;
            // The spot may lie on the very edge of its zone, and so be taken for a part of the next.
            const bool isHarmless = std::ranges::includes(zones[from].sensors, zones[to].sensors)
                || journey.harmless.contains({from, to}) || (next == spotCell && from == journey.zone);
            if (!(ends || isHarmless) || (from != to && !isOpen(zones[to].obstacles) && next != spotCell))
                return;
            const float total = here.cost + glm::distance(here.entry, takeOff) + glm::distance(takeOff, entry)
                + (graph.areaOf(next) < kSliverArea ? kSliverCost : 0);
            if (Visit& visit = visits[ends ? entered + next : next]; total < visit.cost) {
                visit = {entry, takeOff, total, cell};
                queue.emplace(total, ends ? entered + next : next);
            }
        };
        for (const int index : graph.portalsOf(cell)) {
            const Portal& portal = graph.portals[index];
            const float share = glm::clamp(nearestFraction(flat(here.entry), portal.left, portal.right), 0.25f, 0.75f);
            const Vec3 crossing = graph.pointAt(cell, glm::mix(portal.left, portal.right, share)).position;
            offer(portal.beyond(cell), crossing, crossing);
        }
        for (const NavGraph::LinkEnd& end : graph.waysFrom(cell)) {
            if (zones.isForPlayer(end.way) && isOpen(zones.barriersAcross(end.way), zones.linkOf(end.way)))
                offer(graph.endOf(end.way).cell, graph.startOf(end.way).position, graph.endOf(end.way).position);
        }
    }
    return {};
}

struct Waymark {
    Vec3 position;
    int zone;
};

Array<Waymark> waymarksOf(const Zones& zones, const Trail& trail, const Journey& journey)
{
    Array<Waymark> marks;
    for (int i = 0; i < trail.count(); ++i) {
        const auto& [cell, visit] = trail[i];
        const int zone = zones.zoneOf(cell);
        if (i > 0)
            marks.push_back({visit.takeOff, zones.zoneOf(trail[i - 1].first)});
        if (i == 0 || visit.entry != visit.takeOff)
            marks.push_back({visit.entry, zone});
        // A metre inside a cell is clear of its edges, and no detour.
        const Vec3 centre = zones.graph().centreOf(cell);
        const float share = std::min(1.0f, 1 / std::max(glm::distance(visit.entry, centre), 1e-3f));
        if (i > 0 && (!journey.spot || i + 1 < trail.count()))
            marks.push_back({zones.graph().pointAt(cell, flat(glm::mix(visit.entry, centre, share))).position, zone});
    }
    if (journey.spot && !marks.empty())
        marks.push_back({*journey.spot, journey.zone});
    return marks;
}

/// Whether the path that a walk step would take between two marks enters only the sensors that the marks between do,
/// and those in the same order.
bool isShortCut(const Zones& zones, const Performance& performance, Vec3 from, std::span<const Waymark> marks,
                Pathfinder& pathfinder)
{
    constexpr float kMargin = 0.1f; // metres
    const Path path = pathfinder.findPath(performance.frame().navOf(performance.player()), from, marks.back().position);
    if (!path.complete)
        return false;
    std::set<EntityId> allowed;
    const Array<EntityId>* before = nullptr;
    for (const Waymark& mark : marks) {
        for (const EntityId sensor : zones[mark.zone].sensors) {
            // To come back into one is to set it off again, which no short cut would.
            if (!allowed.insert(sensor).second && !std::ranges::binary_search(*before, sensor))
                return false;
        }
        before = &zones[mark.zone].sensors;
    }
    Array<int> cells;
    for (int i = 1; i < path.points.count(); ++i) {
        const Ray leg{path.points[i - 1], path.points[i]};
        const Vec3 aside = atHeight(turned(directionOr(flat(leg.to - leg.from), {0, 1}), {1, 0}), 0) * kMargin;
        zones.graph().findCells({glm::min(leg.from, leg.to) - 1.0f, glm::max(leg.from, leg.to) + 1.0f}, cells);
        std::set<EntityId> nearby;
        for (const int cell : cells)
            nearby.insert(zones[zones.zoneOf(cell)].sensors.begin(), zones[zones.zoneOf(cell)].sensors.end());
        for (const EntityId sensor : nearby) {
            const auto meets = [&](float side) {
                return zones.senses(sensor, {leg.from + aside * side, leg.to + aside * side});
            };
            if (!allowed.contains(sensor) && (meets(0) || meets(1) || meets(-1)))
                return false;
        }
    }
    return true;
}

} // namespace

Array<Vec3> findWaypoints(const Zones& zones, const Performance& performance, const Journey& journey)
{
    const Array<Waymark> marks = waymarksOf(zones, findTrail(zones, performance, journey), journey);
    Array<Vec3> waypoints;
    Pathfinder pathfinder;
    for (std::size_t first = 0; first < marks.size();) {
        waypoints.push_back(marks.data()[first].position);
        std::size_t count = marks.size() - first;
        while (count > 2
               && !isShortCut(zones, performance, waypoints.back(), std::span(marks).subspan(first, count), pathfinder))
            count = std::max<std::size_t>(2, count * 2 / 3);
        first += std::max<std::size_t>(1, count - 1);
    }
    return waypoints;
}

bool travel(const Zones& zones, Performance& performance, const Journey& journey, const std::function<bool()>& isDone)
{
    constexpr int kLongestHoldUp = 120 * kFramesPerSecond;
    constexpr float kArrived = 0.3f; // metres
    const auto walks = [&](const Array<Vec3>& waypoints) {
        for (int i = 1; i < waypoints.count() && !isDone(); ++i) {
            const int navVersion = performance.state().navVersion;
            performance.walkTo(waypoints[i]);
            while (performance.run() && performance.isWalking() && !isDone()) {
                // The walk would find itself another way, and take no care over it.
                if (performance.state().navVersion != navVersion && (i + 1 < waypoints.count() || journey.spot))
                    return false;
            }
            if (!isDone() && glm::distance(flat(performance.player().position), flat(waypoints[i])) > kArrived)
                return false;
        }
        return !waypoints.empty();
    };
    for (int heldUp = 0; heldUp < kLongestHoldUp && performance.mishap().empty(); heldUp += kFramesPerSecond / 4) {
        const Array<Vec3> waypoints = isDone() ? Array<Vec3>(1) : findWaypoints(zones, performance, journey);
        if (walks(waypoints))
            return performance.mishap().empty();
        const auto isPausing = [&](EntityId actor) {
            return performance.state().entities[actor].status == Status::Pausing;
        };
        if (waypoints.empty() && heldUp > kFramesPerSecond && performance.state().pendingCalls.empty()
            && std::ranges::none_of(performance.world().actors, isPausing))
            break;
        if (waypoints.empty() && performance.isWalking())
            performance.give({.kind = StepKind::Steer});
        performance.run(waypoints.empty() ? kFramesPerSecond / 4 : 0);
    }
    const Vec3 end = journey.spot.value_or(zones[journey.zone].middle);
    return performance.fail("the player found no way to " + placeInWords(performance.world().level->toWorld(end)));
}

} // namespace garrison
