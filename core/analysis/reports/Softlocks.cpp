#include "core/analysis/reports/Inquiry.h"
#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

/// An entity with this tag marks where the level is left, so a drop that leads to it is no dead end.
constexpr std::string_view kExitTag = "exit";

/// Why an entity never does what is waited for, and the entity that it waits for in turn.
struct Holdup {
    std::string words;
    int next = kNone;
};

/// Follows what waits for what, back to the cause.
class HoldupTracer {
public:
    explicit HoldupTracer(const Inquiry& inquiry)
        : m_inquiry(inquiry)
        , m_world(inquiry.world)
        , m_prospects(inquiry.progression.prospects)
        , m_starters(findStarters(inquiry.world))
    {
    }

    bool hasStarter(int entity) const { return !m_starters[entity].empty(); }

    /// As in "waits for key, which waits for the death of keeper, which never spawns, since…".
    std::string explain(int entity) const
    {
        constexpr int kLongestChain = 6;
        Array<int> chain;
        std::string text;
        while (true) {
            chain.push_back(entity);
            const Holdup holdup = holdupOf(entity);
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
    bool isEnabled(int entity) const { return m_inquiry.progression.state.entities[entity].enabled; }

    Holdup waitForCall(int entity, std::string_view what) const
    {
        if (hasStarter(entity))
            return {fmt::format("waits to be {} by", what), m_starters[entity].front()};
        return {fmt::format("is {} by nothing (tag it {} if the game does that)", what, kCalledByGameTag)};
    }

    Holdup waitForVolume(int volume) const
    {
        if (volume == kNone)
            return {"has no volume"};
        return {fmt::format("needs someone inside {}, and that is {}", m_world.nameOf(volume),
                            isEnabled(volume) ? "out of reach" : "disabled")};
    }

    Holdup holdupOfPlacer(int entity, const Placer& placer) const
    {
        if (m_prospects[entity].happens)
            return {fmt::format("never comes within the player's {} m reach", m_inquiry.options.attackRange)};
        if (placer.trigger == Trigger::ExternalCall)
            return waitForCall(entity, "spawned");
        if (placer.trigger == Trigger::Volume)
            return {"never spawns: it " + waitForVolume(m_world.entities[entity].volume).words};
        return {fmt::format("never spawns: the player cannot get within its {} m spawn range", placer.spawnRange)};
    }

    Holdup holdupOfDeathActor(int entity, const DeathActor& actor) const
    {
        const Array<int>& watched = m_world.entities[entity].members;
        if (!actor.armed && !m_prospects[entity].isCalled)
            return waitForCall(entity, "armed");
        const auto survivor = std::ranges::find_if(watched, [&](int member) { return !m_prospects[member].dies; });
        if (survivor != watched.end())
            return {"waits for the death of", *survivor};
        return {watched.empty()
                    ? "watches nothing"
                    : fmt::format("needs {} deaths and watches only {}", actor.resolvedNeed(), watched.count())};
    }

    Holdup holdupOfWaves(int entity) const
    {
        const Prospect& own = m_prospects[entity];
        if (own.waitsFor == kNone)
            return waitForCall(entity, "started");
        if (m_prospects[own.waitsFor].dies)
            return {fmt::format("shuts {} between the player and {} of wave {}",
                                m_inquiry.namesOf(m_world.entities[entity].members), m_world.nameOf(own.waitsFor),
                                own.wavesOver + 1)};
        return {fmt::format("waits in wave {} for the death of", own.wavesOver + 1), own.waitsFor};
    }

    Holdup holdupOf(int entity) const
    {
        const Entity& authored = m_world.authored(entity);
        if (!isEnabled(entity))
            return {"is disabled"};
        if (const auto* placer = authored.as<Placer>())
            return holdupOfPlacer(entity, *placer);
        if (const auto* actor = authored.as<DeathActor>())
            return holdupOfDeathActor(entity, *actor);
        if (const auto* trigger = authored.as<TriggerActor>())
            return trigger->armed || m_prospects[entity].isCalled ? waitForVolume(m_world.entities[entity].volume)
                                                                  : waitForCall(entity, "armed");
        if (const auto* destructible = authored.as<Destructible>())
            return destructible->standing ? Holdup{"the player cannot break"} : waitForCall(entity, "raised");
        if (authored.as<WaveSpawner>())
            return holdupOfWaves(entity);
        return waitForCall(entity, authored.as<Door>() ? "opened" : "started");
    }

    const Inquiry& m_inquiry;
    const World& m_world;
    const Array<Prospect>& m_prospects;
    Array<Array<int>> m_starters;
};

/// Whether the player gets to one side of a door, and not to the ground on the other.
bool sealsOffGround(const Inquiry& inquiry, int door)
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
    for (int entity = 0; entity < inquiry.world.entities.count() && !inquiry.isCancelled(); ++entity) {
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
        if (placed.kind == Kind::DeathActor)
            report("never-fires", "never fires");
        else if (placed.kind == Kind::WaveSpawner)
            report("waves-never-end", prospect.isCalled ? "never ends" : "never starts");
        else if (placed.kind == Kind::Door && inquiry.progression.state.obstacles[placed.obstacle].standing
                 && (tracer.hasStarter(entity) || sealsOffGround(inquiry, entity)))
            report("never-opens", "never opens");
    }
}

/// Where the player ends up after each drop that cannot be undone, leads to no other, and is not the way on.
void reportDeadEnds(Inquiry& inquiry, HeatMap& map)
{
    const NavView& nav = inquiry.standIn().nav();
    const NavGraph& graph = nav.graph();
    const auto isDrop = [&](int link) {
        return nav.isOpenWay(2 * link) && inquiry.progression.reached[graph.links[link].from.cell]
            && nav.isOpen(graph.links[link].to.cell)
            && !nav.connects(graph.links[link].to.cell, graph.links[link].from.cell);
    };
    Array<int> drops;
    for (int link = 0; link < graph.links.count(); ++link) {
        if (isDrop(link))
            drops.push_back(link);
    }
    Array<NavPoint> exits;
    for (int entity = 0; entity < inquiry.world.entities.count(); ++entity) {
        if (hasTag(inquiry.world, entity, kExitTag))
            exits.push_back(nav.nearest(inquiry.world.entities[entity].position));
    }

    for (const int drop : drops) {
        const NavGraph::AttachedLink& link = graph.links[drop];
        const auto liesAhead = [&](NavPoint point) { return point && nav.connects(link.to.cell, point.cell); };
        if (std::ranges::any_of(exits, liesAhead)
            || std::ranges::any_of(drops, [&](int other) { return liesAhead(graph.links[other].from); }))
            continue;
        Array<int> ahead;
        float areaBehind = 0;
        for (int sample = 0; sample < inquiry.ground.count(); ++sample) {
            const NavPoint spot = inquiry.ground[sample].spot;
            if (liesAhead(spot))
                ahead.push_back(sample);
            else if (inquiry.progression.reached[spot.cell])
                areaBehind += inquiry.ground[sample].area;
        }
        const float area = inquiry.ground.areaOf(ahead);
        if (exits.empty() && area > areaBehind)
            continue;
        for (const int sample : ahead)
            map.values[sample] = 1;
        Finding finding = inquiry.findingAt(
            link.to.position, "dead-end-drop", inquiry.world.linkEntities[drop],
            fmt::format("drops the player into {:.0f} m² with no way on (if the level ends there, tag a marker {})",
                        area, kExitTag));
        finding.area = area;
        finding.scenario = inquiry.scenarioAt(link.from.position, link.to.position);
        finding.scenario.steps.push_back(inquiry.playerStep(kFramesPerSecond / 2, StepKind::Walk, link.to.position));
        inquiry.add(std::move(finding));
    }
}

} // namespace

void reportSoftlocks(Inquiry& inquiry)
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
    reportDeadEnds(inquiry, map);
    inquiry.report.figures.push_back({"sealed_area", "Ground sealed off (m²)", std::round(sealedArea)});
    inquiry.report.maps.push_back(std::move(map));
}

} // namespace garrison
