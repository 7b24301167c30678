#include "core/analysis/reports/Softlocks.h"

#include "core/analysis/reports/Searches.h"
#include "core/analysis/reports/ground/ShutDoors.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace garrison {

namespace {

/// Ground from which the player cannot go on.
struct DeadEnd {
    Array<int> samples;
    float area = 0;
};

/// What lets a player go on, who cannot go back: an exit, a further drop or, in a level without exits, most of it.
class WaysOn {
public:
    explicit WaysOn(const Inquiry& inquiry)
        : m_inquiry(inquiry)
    {
        const NavView& nav = inquiry.standIn().nav();
        std::set<std::pair<int, int>> joined; // Regions, between which one leap stands for all.
        for (int link = 0; link < nav.graph().links.count(); ++link) {
            const NavGraph::AttachedLink& ends = nav.graph().links[link];
            if (nav.isOpenWay(2 * link) && inquiry.progression.reached[ends.from.cell] && nav.isOpen(ends.to.cell)
                && !nav.connects(ends.to.cell, ends.from.cell)
                && (joined.emplace(nav.regionOf(ends.from.cell), nav.regionOf(ends.to.cell)).second || !ends.leap))
                m_drops.push_back(link);
        }
        for (const EntityId entity : inquiry.world.entities.ids()) {
            if (hasTag(inquiry.world, entity, kExitTag))
                m_exits.push_back(nav.nearest(inquiry.world.entities[entity].position));
        }
    }

    /// The links and leaps that cannot be undone.
    const Array<int>& drops() const { return m_drops; }

    /// Empty if there is a way on.
    std::optional<DeadEnd> deadEndFrom(const NavView& nav, NavPoint start) const
    {
        const auto liesAhead = [&](NavPoint point) { return point && nav.connects(start.cell, point.cell); };
        if (std::ranges::any_of(m_exits, liesAhead)
            || std::ranges::any_of(m_drops, [&](int drop) { return liesAhead(nav.graph().links[drop].from); }))
            return {};
        const WalkableGround& ground = m_inquiry.ground;
        DeadEnd end;
        float areaBehind = 0;
        for (int sample = 0; sample < ground.count(); ++sample) {
            if (liesAhead(ground[sample].spot))
                end.samples.push_back(sample);
            else if (m_inquiry.progression.reached[ground[sample].spot.cell])
                areaBehind += ground[sample].area;
        }
        end.area = ground.areaOf(end.samples);
        if (m_exits.empty() && end.area > areaBehind)
            return {};
        return end;
    }

private:
    const Inquiry& m_inquiry;
    Array<int> m_drops;
    Array<NavPoint> m_exits;
};

void addDeadEnd(Inquiry& inquiry, HeatMap& map, const DeadEnd& end, Finding finding)
{
    for (const int sample : end.samples)
        map.values[sample] = 1;
    finding.area = end.area;
    if (findPlaces(inquiry, kExitTag).empty())
        finding.message += fmt::format(" (if the level ends there, tag a marker {})", kExitTag);
    inquiry.add(std::move(finding));
}

void reportDeadEndDrops(Inquiry& inquiry, const WaysOn& waysOn, HeatMap& map)
{
    const NavView& nav = inquiry.standIn().nav();
    Array<int> reported; // A cell of each dead end.
    for (const int drop : waysOn.drops()) {
        const NavGraph::AttachedLink& link = nav.graph().links[drop];
        if (link.leap && std::ranges::any_of(reported, [&](int cell) { return nav.connects(cell, link.to.cell); }))
            continue;
        const std::optional<DeadEnd> end = waysOn.deadEndFrom(nav, link.to);
        if (!end)
            continue;
        reported.push_back(link.to.cell);
        const std::string what = link.leap ? fmt::format("A {} at {} takes", nameOf(link.leap->kind),
                                                         placeInWords(inquiry.world.level->toWorld(link.from.position)))
                                           : "drops";
        Finding finding = inquiry.findingAt(
            link.to.position, "dead-end-drop", link.leap ? EntityId() : inquiry.world.linkEntities[drop],
            fmt::format("{} the player into {:.0f} m² with no way on", what, end->area));
        finding.scenario = inquiry.scenarioAt(link.from.position, link.to.position);
        finding.scenario.steps.push_back(inquiry.playerStep(kFramesPerSecond / 2, StepKind::Walk, link.to.position));
        addDeadEnd(inquiry, map, *end, std::move(finding));
    }
}

/// Where a shutting leaves the player for good.
struct ShutIn {
    Array<EntityId> doors; ///< Empty if the player can go on.
    NavPoint spot;
    DeadEnd end;
};

ShutIn findShutIn(const Inquiry& inquiry, const WaysOn& waysOn, const NavView& openNav, const Shutting& shutting)
{
    const Prospect& cause = inquiry.progression.prospects[shutting.cause];
    const NavPoint spot = inquiry.world.entities[shutting.cause].kind == Kind::Placer ? cause.strikeSpot : cause.spot;
    // Where there was no way on with the doors open, they are not to blame.
    if (!cause.happens || !spot || waysOn.deadEndFrom(openNav, spot))
        return {};
    const Progression after =
        inquiry.progression.afterShutting(inquiry.report.world, inquiry.options.attackRange, shutting, spot);
    const NavPoint start = after.starts.front();
    StandIn standIn(inquiry.report.world, after.state, after.player);
    const std::optional<DeadEnd> end = start ? waysOn.deadEndFrom(standIn.nav(), start) : std::nullopt;
    if (!end)
        return {};
    Array<int> openBefore;
    for (int cell = 0; cell < openNav.graph().cells.count(); ++cell) {
        if (openNav.connects(spot.cell, cell))
            openBefore.push_back(cell);
    }
    Array<EntityId> doors = findDoorsInTheWay(inquiry.world, standIn.nav(), start.cell, openBefore);
    std::erase_if(doors, [&](EntityId door) { return std::ranges::count(shutting.doors, door) == 0; });
    return {doors, start, *end};
}

/// Whether the lock is that those doors shut as that cause fires.
bool isSameLock(const SearchedLock& lock, EntityId cause, const Array<EntityId>& doors)
{
    return lock.finding.code == "order-lock" && std::ranges::binary_search(lock.fired, cause)
        && std::ranges::find_first_of(lock.doors, doors) != lock.doors.end()
        && std::ranges::find_first_of(lock.involved, doors) != lock.involved.end();
}

/// Takes the locks that it reports out of the search's, and keeps their proofs.
void reportShutIns(Inquiry& inquiry, const WaysOn& waysOn, HeatMap& map, OrderSearch& search)
{
    Array<Shutting> shuttings = findShuttings(inquiry.world);
    // Each takes a progression of its own, which the search has spared all but those that lock.
    std::erase_if(shuttings, [&](const Shutting& shutting) {
        return search.isConclusive && std::ranges::none_of(search.locks, [&](const SearchedLock& lock) {
                   return isSameLock(lock, shutting.cause, shutting.doors);
               });
    });
    Array<ShutIn> shutIns;
    shutIns.setCount(shuttings.count());
    inquiry.inParallel("Shutting doors", shuttings.count(), [&](StandIn& standIn, int i) {
        shutIns[i] = findShutIn(inquiry, waysOn, standIn.nav(), shuttings[i]);
    });
    for (int i = 0; i < shuttings.count(); ++i) {
        const ShutIn& shutIn = shutIns[i];
        const EntityId cause = shuttings[i].cause;
        const auto isIt = [&](const SearchedLock& lock) { return isSameLock(lock, cause, shutIn.doors); };
        const auto played = std::ranges::find_if(search.locks, isIt);
        for (const EntityId door : shutIn.doors) {
            const Vec3 place = inquiry.world.entities[door].position;
            Finding finding = inquiry.findingAt(
                place, "shuts-player-in", door,
                fmt::format("is shut by {}, and nothing that can fire then opens it: the player is left in {:.0f} m² "
                            "with no way on",
                            inquiry.world.nameOf(cause), shutIn.end.area));
            finding.scenario = inquiry.scenarioAt(shutIn.spot.position, place);
            if (played != search.locks.end())
                std::tie(finding.scenario, finding.proof) = std::tie(played->finding.scenario, played->finding.proof);
            addDeadEnd(inquiry, map, shutIn.end, std::move(finding));
        }
        std::erase_if(search.locks, [&](const SearchedLock& lock) {
            return lock.finding.proof ? isIt(lock)
                                      : !shutIn.doors.empty() && lock.finding.entity == inquiry.world.nameOf(cause);
        });
    }
}

/// Those that no other finding covers.
void reportLocks(Inquiry& inquiry, const HeatMap& map, OrderSearch& search)
{
    std::set<EntityId> stalled;
    for (const Array<Finding>* list : {&inquiry.report.findings, &inquiry.report.accepted}) {
        for (const Finding& finding : *list) {
            if (finding.code == "waves-never-end")
                stalled.insert(inquiry.world.find(finding.entity));
        }
    }
    const auto isADoors = [](const Finding& finding) {
        return finding.code != "dead-end-drop" && finding.code != "never-fires";
    };
    if (search.noWayOut && std::ranges::none_of(inquiry.report.findings, isADoors))
        inquiry.add(std::move(*search.noWayOut));
    for (SearchedLock& lock : search.locks) {
        const int sample = inquiry.ground.sampleAt(lock.end);
        if ((lock.endsInADrop && sample != kNone && map.values[sample] == 1)
            || std::ranges::any_of(lock.finding.proof ? lock.fired : lock.involved,
                                   [&](EntityId entity) { return stalled.contains(entity); }))
            continue;
        if (lock.finding.proof)
            inquiry.add(std::move(lock.finding));
        else
            inquiry.leaveUnproved(inquiry.world.find(lock.finding.entity),
                                  inquiry.world.level->toLevel(lock.finding.position), lock.finding.message);
    }
}

} // namespace

static void reportSoftlocks(Inquiry& inquiry)
{
    HeatMap map{"access",
                "Where the player can get to",
                {{0, heat::kCalm, "can be reached"}, {1, heat::kWarm, "no way on"}, {2, heat::kHot, "sealed off"}}};
    float sealedArea = 0;
    for (int sample = 0; sample < inquiry.ground.count(); ++sample) {
        const int cell = inquiry.ground[sample].spot.cell;
        const bool isUnderADoor = !inquiry.standIn().nav().isOpen(cell);
        const bool isSealed = !isUnderADoor && !inquiry.progression.reached[cell];
        map.values.push_back(isUnderADoor ? heat::kNoValue : isSealed ? 2.0f : 0.0f);
        sealedArea += isSealed ? inquiry.ground[sample].area : 0;
    }
    reportStalledWiring(inquiry);
    const WaysOn waysOn(inquiry);
    OrderSearch search = searchOrders(inquiry);
    reportShutIns(inquiry, waysOn, map, search);
    reportDeadEndDrops(inquiry, waysOn, map);
    reportLocks(inquiry, map, search);
    inquiry.report.figures.push_back({"sealed_area", "Ground sealed off (m²)", std::round(sealedArea)});
    inquiry.report.maps.push_back(std::move(map));
}

ReportInfo describeSoftlockReport()
{
    return {.name = "softlock",
            .title = "Softlocks",
            .help = "Orders of play and respawns that leave no way out, wiring that can never fire, and dead ends.",
            .write = reportSoftlocks,
            .coversSealedGround = true};
}

} // namespace garrison
