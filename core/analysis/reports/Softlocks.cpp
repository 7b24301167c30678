#include "core/analysis/reports/Inquiry.h"
#include "core/analysis/reports/ground/CallChains.h"
#include "core/analysis/reports/ground/ShutDoors.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace garrison {

namespace {

/// An entity with this tag marks where the level is left, so a drop or a shut door that leads to it is no dead end.
constexpr std::string_view kExitTag = "exit";

/// Why an entity never does what is waited for, and the entity that it waits for in turn.
struct Holdup {
    std::string words;
    EntityId next;
    EdgeId call; ///< From `next`, if that is what is waited for.
};

/// Follows what waits for what, back to the cause.
class HoldupTracer {
public:
    explicit HoldupTracer(const Inquiry& inquiry)
        : m_inquiry(inquiry)
        , m_world(inquiry.world)
        , m_prospects(inquiry.progression.prospects)
    {
    }

    bool hasStarter(EntityId entity) const { return !startersOf(m_world, entity).empty(); }

    /// As in "waits for key, which waits for the death of keeper, which never spawns, since…".
    std::string explain(EntityId entity) const
    {
        constexpr int kLongestChain = 6;
        Array<EntityId> chain;
        std::string text;
        for (Holdup holdup;;) {
            chain.push_back(entity);
            holdup = holdupOf(entity, holdup.call);
            text += holdup.words;
            if (holdup.next == kNone)
                return text;
            text += ' ' + m_world.nameOf(holdup.next);
            if (std::ranges::count(chain, holdup.next) > 0)
                return text + ", and so round in a circle";
            if (chain.count() == kLongestChain)
                return text + ", and so on";
            text += ", which ";
            entity = holdup.next;
        }
    }

private:
    bool isEnabled(EntityId entity) const { return m_inquiry.progression.state.entities[entity].enabled; }

    Holdup waitForCall(EntityId entity) const
    {
        const std::string_view what = infoOf(effectOf(m_world.entities[entity].kind, Verb::Call)).did;
        const Array<EdgeId> starters = startersOf(m_world, entity);
        const auto heard = std::ranges::find_if(
            starters, [&](EdgeId edge) { return !std::ranges::binary_search(m_inquiry.progression.missed, edge); });
        if (heard != starters.end())
            return {fmt::format("waits to be {} by", what), m_world.wiring[*heard].from, *heard};
        if (!starters.empty())
            return {fmt::format("is disabled when the call from {} arrives",
                                m_world.nameOf(m_world.wiring[starters[0]].from))};
        return {fmt::format("is {} by nothing (tag it {} if the game does that)", what, kCalledByGameTag)};
    }

    Holdup waitForVolume(EntityId volume) const
    {
        if (volume == kNone)
            return {"has no volume"};
        return {fmt::format("needs someone inside {}, and that is {}", m_world.nameOf(volume),
                            isEnabled(volume) ? "out of reach" : "disabled")};
    }

    Holdup holdupOfPlacer(EntityId entity, const Placer& placer, EdgeId call) const
    {
        const Moment moment = m_prospects[entity].happens && call != kNone ? m_world.wiring[call].moment : Moment::Hurt;
        if (moment != Moment::Hurt && !m_prospects[entity].isAlerted)
            return {"never notices anyone"};
        if (moment == Moment::AbilityLands)
            return {fmt::format("never uses {}", m_world.wiring[call].ability)};
        if (m_prospects[entity].happens)
            return {fmt::format("never comes within the player's {} m reach", m_inquiry.options.attackRange)};
        if (placer.trigger == Trigger::ExternalCall)
            return waitForCall(entity);
        if (placer.trigger == Trigger::Volume)
            return {"never spawns: it " + waitForVolume(m_world.entities[entity].volume).words};
        return {fmt::format("never spawns: the player cannot get within its {} m spawn range", placer.spawnRange)};
    }

    Holdup holdupOfDeathActor(EntityId entity, const DeathActor& actor) const
    {
        const Array<EntityId>& watched = m_world.wiring.watchedBy(entity);
        if (!actor.armed && !m_prospects[entity].isCalled)
            return waitForCall(entity);
        const auto survivor = std::ranges::find_if(watched, [&](EntityId member) { return !m_prospects[member].dies; });
        if (survivor != watched.end())
            return {"waits for the death of", *survivor};
        return {watched.empty()
                    ? "watches nothing"
                    : fmt::format("needs {} deaths and watches only {}", actor.resolvedNeed(), watched.count())};
    }

    Holdup holdupOfWaves(EntityId entity) const
    {
        const Prospect& own = m_prospects[entity];
        if (own.waitsFor == kNone)
            return waitForCall(entity);
        if (m_prospects[own.waitsFor].dies)
            return {fmt::format("shuts {} between the player and {} of wave {}",
                                m_inquiry.namesOf(targetsOf(m_world.wiring.from(entity, Moment::WavesBegin))),
                                m_world.nameOf(own.waitsFor), own.wavesOver + 1)};
        return {fmt::format("waits in wave {} for the death of", own.wavesOver + 1), own.waitsFor};
    }

    Holdup holdupOf(EntityId entity, EdgeId call) const
    {
        const Entity& authored = m_world.authored(entity);
        if (!isEnabled(entity))
            return {"is disabled"};
        const Array<EntityId>& keys = m_world.wiring.keysOf(entity);
        if (const auto key = std::ranges::find_if(keys, [&](EntityId one) { return !m_prospects[one].hasFired; });
            key != keys.end())
            return {"needs", *key};
        if (authored.as<Switch>())
            return {"is out of the player's reach"};
        if (const auto* placer = authored.as<Placer>())
            return holdupOfPlacer(entity, *placer, call);
        if (const auto* actor = authored.as<DeathActor>())
            return holdupOfDeathActor(entity, *actor);
        if (const auto* trigger = authored.as<TriggerActor>())
            return trigger->armed || m_prospects[entity].isCalled ? waitForVolume(m_world.entities[entity].volume)
                                                                  : waitForCall(entity);
        if (const auto* destructible = authored.as<Destructible>())
            return destructible->standing ? Holdup{"nobody can break"} : waitForCall(entity);
        if (authored.as<WaveSpawner>())
            return holdupOfWaves(entity);
        return waitForCall(entity);
    }

    const Inquiry& m_inquiry;
    const World& m_world;
    const ById<EntityId, Prospect>& m_prospects;
};

/// Whether the player gets to one side of a door, and not to the ground on the other.
bool sealsOffGround(const Inquiry& inquiry, EntityId door)
{
    const Box& box = inquiry.world.obstacles[inquiry.world.entities[door].obstacle].box;
    const Vec2 across = box.size.z <= box.size.x ? Vec2(0, box.size.z / 2 + 1) : Vec2(box.size.x / 2 + 1, 0);
    const Vec3 offset = atHeight(turned(across, box.facing), 0);
    const NavPoint front = inquiry.standIn().nav().nearest(box.base + offset, 1);
    const NavPoint back = inquiry.standIn().nav().nearest(box.base - offset, 1);
    return front && back && inquiry.progression.reached[front.cell] != inquiry.progression.reached[back.cell];
}

void reportStalledWiring(Inquiry& inquiry)
{
    const HoldupTracer tracer(inquiry);
    for (const EntityId entity : inquiry.world.entities.ids()) {
        const Placed& placed = inquiry.world.entities[entity];
        const Prospect& prospect = inquiry.progression.prospects[entity];
        if (prospect.happens || !inquiry.progression.state.entities[entity].enabled)
            continue;
        const auto report = [&](std::string code, std::string_view fault) {
            Finding finding = inquiry.findingAt(placed.position, std::move(code), entity,
                                                fmt::format("{}: it {}", fault, tracer.explain(entity)));
            const NavPoint spot = prospect.spot
                ? prospect.spot
                : inquiry.standIn().nav().nearestReachable(inquiry.progression.starts.front().cell, placed.position);
            finding.scenario = inquiry.scenarioAt(spot.position, placed.position);
            inquiry.add(std::move(finding));
        };
        if (placed.kind == Kind::DeathActor || placed.kind == Kind::Switch)
            report("never-fires", "never fires");
        else if (placed.kind == Kind::WaveSpawner)
            report("waves-never-end", prospect.isCalled ? "never ends" : "never starts");
        else if (placed.kind == Kind::Door && inquiry.progression.state.obstacles[placed.obstacle].standing
                 && (tracer.hasStarter(entity) || sealsOffGround(inquiry, entity)))
            report("never-opens", "never opens");
    }
}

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

void reportShutIns(Inquiry& inquiry, const WaysOn& waysOn, HeatMap& map)
{
    const Array<Shutting> shuttings = findShuttings(inquiry.world);
    Array<ShutIn> shutIns;
    shutIns.setCount(shuttings.count());
    inquiry.inParallel("Shutting doors", shuttings.count(), [&](StandIn& standIn, int i) {
        shutIns[i] = findShutIn(inquiry, waysOn, standIn.nav(), shuttings[i]);
    });
    for (int i = 0; i < shuttings.count(); ++i) {
        const ShutIn& shutIn = shutIns[i];
        for (const EntityId door : shutIn.doors) {
            const Vec3 place = inquiry.world.entities[door].position;
            Finding finding = inquiry.findingAt(
                place, "shuts-player-in", door,
                fmt::format("is shut by {}, and nothing that can fire then opens it: the player is left in {:.0f} m² "
                            "with no way on",
                            inquiry.world.nameOf(shuttings[i].cause), shutIn.end.area));
            finding.scenario = inquiry.scenarioAt(shutIn.spot.position, place);
            addDeadEnd(inquiry, map, shutIn.end, std::move(finding));
        }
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
    reportShutIns(inquiry, waysOn, map);
    reportDeadEndDrops(inquiry, waysOn, map);
    inquiry.report.figures.push_back({"sealed_area", "Ground sealed off (m²)", std::round(sealedArea)});
    inquiry.report.maps.push_back(std::move(map));
}

ReportInfo describeSoftlockReport()
{
    return {.name = "softlock",
            .title = "Softlocks",
            .help = "Doors, switches, waves and death actors that can never fire, and drops with no way on.",
            .write = reportSoftlocks,
            .coversSealedGround = true};
}

} // namespace garrison
