#include "core/analysis/reports/ground/ShutDoors.h"

#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>

namespace garrison {

namespace {

bool shutsDoor(const World& world, int door, Verb verb)
{
    const bool isAuthoredShut = !world.fields<Door>(door).open;
    const bool isThere = world.authored(door).enabled;
    return verb == Verb::Shut || (isAuthoredShut && verb == (isThere ? Verb::Reset : Verb::Enable));
}

/// Adds the wires and those of the relays that they start, each with its delay from the first call.
void addThroughRelays(const World& world, const Array<Wire>& wires, int delay, Array<int>& started, Array<Wire>& all)
{
    for (Wire wire : wires) {
        wire.delay += delay;
        all.push_back(wire);
        const auto* relay = world.authored(wire.to).as<Relay>();
        if (!relay || !world.authored(wire.to).enabled || (wire.verb != Verb::Call && wire.verb != Verb::Alert)
            || std::ranges::count(started, wire.to) > 0)
            continue;
        started.push_back(wire.to);
        addThroughRelays(world, world.entities[wire.to].targets, wire.delay + framesIn(relay->delay), started, all);
    }
}

Array<Wire> wiresInOrder(const World& world, const Placed& cause)
{
    Array<Wire> all;
    const auto add = [&](const Array<Wire>& wires) {
        const int first = all.count();
        Array<int> started;
        addThroughRelays(world, wires, 0, started, all);
        std::stable_sort(all.begin() + first, all.end(), [](Wire a, Wire b) { return a.delay < b.delay; });
    };
    add(cause.targets);
    for (const auto& [percent, wires] : cause.healthCalls)
        add(wires);
    return all;
}

} // namespace

bool opensDoor(const World& world, int door, Verb verb)
{
    return verb == Verb::Call || verb == Verb::Alert || verb == Verb::Disable
        || (verb == Verb::Reset && (world.fields<Door>(door).open || !world.authored(door).enabled));
}

Array<Shutting> findShuttings(const World& world)
{
    Array<Shutting> shuttings;
    for (int cause = 0; cause < world.entities.count(); ++cause) {
        if (world.entities[cause].kind == Kind::Relay)
            continue;
        Shutting shutting{cause, wiresInOrder(world, world.entities[cause]), {}};
        const auto* trigger = world.authored(cause).as<TriggerActor>();
        Array<int> timed; // A trigger that opens these for a while will do so again.
        for (const Wire& wire : shutting.wires) {
            if (world.entities[wire.to].kind != Kind::Door)
                continue;
            if (opensDoor(world, wire.to, wire.verb)) {
                std::erase(shutting.doors, wire.to);
                if (trigger && !trigger->once)
                    timed.push_back(wire.to);
            } else if (shutsDoor(world, wire.to, wire.verb) && std::ranges::count(timed, wire.to) == 0) {
                shutting.doors.push_back(wire.to);
            }
        }
        sortUnique(shutting.doors);
        if (!shutting.doors.empty())
            shuttings.push_back(std::move(shutting));
    }
    return shuttings;
}

Array<int> findDoorsInTheWay(const World& world, const NavView& nav, int from, std::span<const int> wanted)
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

    Array<int> doors;
    for (int region = 0; region < nav.regionCount(); ++region) {
        for (const NavView::Crossing& crossing : nav.crossingsFrom(region)) {
            if (isNear[region] && goesOn(crossing))
                nav.forEachObstacleOn(crossing.to, [&](int index) { doors.push_back(world.obstacleEntities[index]); });
        }
    }
    std::erase_if(doors, [&](int entity) { return world.entities[entity].kind != Kind::Door; });
    sortUnique(doors);
    return doors;
}

} // namespace garrison
