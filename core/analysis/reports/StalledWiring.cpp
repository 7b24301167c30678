#include "core/analysis/reports/Softlocks.h"
#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>

namespace garrison {

namespace {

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

} // namespace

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

} // namespace garrison
