#include "core/analysis/reports/ground/ShutDoors.h"

#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>

namespace garrison {

namespace {

bool shutsDoor(const World& world, const Edge& call)
{
    const bool isAuthoredShut = !world.fields<Door>(call.to).open;
    const bool isThere = world.authored(call.to).enabled;
    return call.effect == Effect::Shut || (isAuthoredShut && call.effect == (isThere ? Effect::Reset : Effect::Enable));
}

/// Those that it makes as it fires or, for a placer: its alarm, then share of health by share, then its abilities'.
Array<EdgeId> callsInOrder(const World& world, EntityId cause)
{
    const auto isEnabled = [&](EntityId relay) { return world.authored(relay).enabled; };
    Array<EdgeId> all = arrivalsOf(world, world.wiring.from(cause, Moment::Fires), isEnabled);
    std::ranges::copy(arrivalsOf(world, world.wiring.from(cause, Moment::Alerted), isEnabled), std::back_inserter(all));
    for (std::span<const Edge> left = world.wiring.from(cause, Moment::Hurt); !left.empty();) {
        const auto together = static_cast<std::size_t>(std::ranges::count(left, left[0].percent, &Edge::percent));
        std::ranges::copy(arrivalsOf(world, left.first(together), isEnabled), std::back_inserter(all));
        left = left.subspan(together);
    }
    // Abilities land in any order, so an optimist has those that open a way land last.
    const std::span<const Edge> onAbility = world.wiring.from(cause, Moment::AbilityLands);
    Array<Array<EdgeId>> byAbility;
    for (auto first = onAbility.begin(), last = first; first != onAbility.end(); first = last) {
        last = std::find_if(first, onAbility.end(), [&](const Edge& edge) { return edge.ability != first->ability; });
        byAbility.push_back(arrivalsOf(world, {first, last}, isEnabled));
    }
    std::ranges::stable_partition(byAbility, [&](const Array<EdgeId>& calls) {
        return std::ranges::none_of(calls, [&](EdgeId call) { return clearsTheWay(world, world.wiring[call]); });
    });
    for (const Array<EdgeId>& calls : byAbility)
        all.insert(all.end(), calls.begin(), calls.end());
    return all;
}

} // namespace

bool clearsTheWay(const World& world, const Edge& call)
{
    const int obstacle = world.entities[call.to].obstacle;
    return obstacle != kNone
        && (call.effect == Effect::Open || call.effect == Effect::Lower || call.effect == Effect::Disable
            || (call.effect == Effect::Reset && !world.obstacles[obstacle].standing));
}

Array<Shutting> findShuttings(const World& world)
{
    Array<Shutting> shuttings;
    for (const EntityId cause : world.entities.ids()) {
        if (world.entities[cause].kind == Kind::Relay)
            continue;
        Shutting shutting{cause, callsInOrder(world, cause), {}};
        const auto* trigger = world.authored(cause).as<TriggerActor>();
        const auto* lever = world.authored(cause).as<Switch>();
        Array<EntityId> timed; // A trigger or a switch that opens these for a while will do so again.
        for (const EdgeId id : shutting.calls) {
            const Edge& call = world.wiring[id];
            if (world.entities[call.to].kind != Kind::Door)
                continue;
            if (clearsTheWay(world, call)) {
                std::erase(shutting.doors, call.to);
                if ((trigger && !trigger->once) || (lever && !lever->once))
                    timed.push_back(call.to);
            } else if (shutsDoor(world, call) && std::ranges::count(timed, call.to) == 0) {
                shutting.doors.push_back(call.to);
            }
        }
        sortUnique(shutting.doors);
        if (!shutting.doors.empty())
            shuttings.push_back(std::move(shutting));
    }
    return shuttings;
}

Array<EntityId> findDoorsInTheWay(const World& world, const NavView& nav, int from, std::span<const int> wanted)
{
    Array<char> isNear;
    isNear.fill(nav.regionCount());
    for (int cell = 0; cell < nav.graph().cells.count(); ++cell) {
        if (nav.connects(from, cell))
            isNear[nav.regionOf(cell)] = 1;
    }
    Array<char> leadsOn;
    leadsOn.fill(nav.regionCount());
    for (const int cell : wanted) {
        if (nav.isOpen(cell) && !isNear[nav.regionOf(cell)])
            leadsOn[nav.regionOf(cell)] = 1;
    }
    const auto goesOn = [&](const NavView::Crossing& crossing) { return leadsOn[crossing.to] != 0; };
    for (bool hasGrown = true; hasGrown;) {
        hasGrown = false;
        for (int region = 0; region < nav.regionCount(); ++region) {
            if (!isNear[region] && !leadsOn[region] && std::ranges::any_of(nav.crossingsFrom(region), goesOn)) {
                leadsOn[region] = 1;
                hasGrown = true;
            }
        }
    }

    Array<EntityId> doors;
    const auto addDoor = [&](int index) { doors.push_back(world.obstacleEntities[index]); };
    for (int region = 0; region < nav.regionCount(); ++region) {
        for (const NavView::Crossing& crossing : nav.crossingsFrom(region)) {
            if (isNear[region] && goesOn(crossing)) {
                nav.forEachObstacleAcross(crossing, addDoor);
                nav.forEachObstacleOn(crossing.to, addDoor);
            }
        }
    }
    std::erase_if(doors, [&](EntityId entity) { return world.entities[entity].kind != Kind::Door; });
    sortUnique(doors);
    return doors;
}

} // namespace garrison
