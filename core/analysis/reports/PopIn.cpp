#include "core/analysis/reports/Inquiry.h"
#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

/// A passage during which an enemy appears or vanishes in view.
struct Glimpse {
    Passage passage;
    bool isDespawn = false;
    EntityId trigger; ///< The trigger actor that calls the placer, if it is not set off directly.
    int spawnSample = kNone; ///< For a despawn, somewhere that spawns the enemy first.
    float distance = 0;
    bool isInMidFight = false; ///< The passage goes nowhere, and `trigger` may be any caller.
};

/// A call that comes during a fight, when the player may be anywhere on its ground.
struct LateCall {
    EntityId caller;
    std::shared_ptr<const Array<Passage>> spots;
};

void addGlimpses(StandIn& standIn, EntityId placer, const Array<Passage>& passages, Glimpse model,
                 Array<Glimpse>& glimpses)
{
    const Body& enemy = *standIn.state().bodyOf(placer);
    for (const Passage& passage : passages) {
        standIn.stand({passage.line});
        model.passage = passage;
        model.distance = glm::distance(passage.line, enemy.position);
        if (standIn.sees(enemy))
            glimpses.push_back(model);
    }
}

/// A trigger that fires once does so on the side from which the player first comes.
void keepFirstEntries(const Inquiry& inquiry, const Presence& inside, Array<Glimpse>& glimpses)
{
    Array<char> isClosed;
    isClosed.fill(inquiry.ground.count());
    for (const int sample : inside.starting)
        isClosed[sample] = 1;
    Array<int> before;
    const auto visit = [&](int sample) {
        if (!isClosed[sample])
            isClosed[before[before.add(sample)]] = 1;
    };
    std::ranges::for_each(inquiry.startSamples, visit);
    for (int i = 0; i < before.count(); ++i)
        std::ranges::for_each(inquiry.ground[before[i]].next, visit);
    std::erase_if(glimpses, [&](const Glimpse& glimpse) { return !isClosed[glimpse.passage.from]; });
}

Array<Glimpse> findGlimpses(const Inquiry& inquiry, StandIn& standIn, EntityId placer, const Array<EntityId>& triggers)
{
    Array<Glimpse> glimpses;
    const Presence own = presenceOfPlacer(standIn, inquiry.ground, inquiry.startSamples, placer);
    addGlimpses(standIn, placer, own.entries, {}, glimpses);
    if (!own.starting.empty())
        addGlimpses(standIn, placer, own.exits, {.isDespawn = true, .spawnSample = own.starting.front()}, glimpses);

    for (const EntityId trigger : triggers) {
        Presence inside = presenceInVolume(standIn, inquiry.ground, inquiry.world.entities[trigger].volume);
        // An enemy that its own trigger has already spawned is only woken by the call.
        std::erase_if(inside.entries,
                      [&](const Passage& entry) { return std::ranges::binary_search(own.starting, entry.from); });
        Array<Glimpse> called;
        addGlimpses(standIn, placer, inside.entries, {.trigger = trigger}, called);
        const TriggerActor& actor = inquiry.world.fields<TriggerActor>(trigger);
        if (!called.empty() && actor.once && actor.armed)
            keepFirstEntries(inquiry, inside, called);
        glimpses.insert(glimpses.end(), called.begin(), called.end());
    }
    return glimpses;
}

/// By placer, the trigger actors with which a player calls it.
ById<EntityId, Array<EntityId>> findCallingTriggers(const Inquiry& inquiry)
{
    ById<EntityId, Array<EntityId>> triggers;
    triggers.setCount(inquiry.world.entities.count());
    for (const EntityId actor : inquiry.world.actors) {
        if (inquiry.world.entities[actor].kind != Kind::TriggerActor || !inquiry.progression.prospects[actor].happens
            || !inquiry.progression.prospects[actor].spot)
            continue;
        for (const EntityId placer : placersCalledAtOnce(inquiry.world, actor))
            triggers[placer].push_back(actor);
    }
    return triggers;
}

/// By placer: the later waves that a trigger starts, which are watched from its volume, and the calls made by a death,
/// a switch or an enemy in a fight, which are watched from beside that.
ById<EntityId, Array<LateCall>> findLateCalls(const Inquiry& inquiry)
{
    constexpr float kAtCloseQuarters = 4; // metres
    ById<EntityId, Array<LateCall>> calls;
    calls.setCount(inquiry.world.entities.count());
    for (const EntityId caller : calls.ids()) {
        const Placed& placed = inquiry.world.entities[caller];
        const bool isTrigger = placed.kind == Kind::TriggerActor;
        if (!inquiry.progression.prospects[caller].happens
            || !(isTrigger || placed.kind == Kind::DeathActor || placed.kind == Kind::Placer
                 || placed.kind == Kind::Switch))
            continue;
        Array<EntityId> placers = placersCalledInTime(inquiry.world, caller);
        for (const EntityId early : isTrigger ? placersCalledAtOnce(inquiry.world, caller) : Array<EntityId>())
            std::erase(placers, early);
        // One that spawns by itself is most likely there already, and is only woken.
        std::erase_if(placers, [&](EntityId placer) {
            return inquiry.world.fields<Placer>(placer).trigger != Trigger::ExternalCall;
        });
        if (placers.empty())
            continue;
        const Array<EntityId> fought =
            placed.kind == Kind::DeathActor ? inquiry.world.wiring.watchedBy(caller) : Array<EntityId>{caller};
        const auto spots = std::make_shared<Array<Passage>>();
        for (const int sample : isTrigger ? presenceInVolume(inquiry.standIn(), inquiry.ground, placed.volume).starting
                                          : inquiry.groundOfFights(fought, kAtCloseQuarters))
            spots->push_back({sample, sample, inquiry.ground.positionOf(sample)});
        for (const EntityId placer : placers)
            calls[placer].push_back({caller, spots});
    }
    return calls;
}

Scenario scenarioOfGlimpse(const Inquiry& inquiry, EntityId placer, const Glimpse& glimpse)
{
    const Vec3 enemy = inquiry.progression.state.bodyOf(placer)->position;
    const Vec3 from = inquiry.ground.positionOf(glimpse.passage.from);
    const Vec3 to = inquiry.ground.positionOf(glimpse.passage.to);
    Scenario scenario =
        inquiry.scenarioAt(glimpse.isDespawn ? inquiry.ground.positionOf(glimpse.spawnSample) : from, enemy);
    scenario.frames = 6 * kFramesPerSecond;
    if (glimpse.isInMidFight) {
        scenario.steps.push_back(
            {.frame = kFramesPerSecond, .kind = StepKind::Call, .who = inquiry.world.nameOf(placer)});
        return scenario;
    }
    if (glimpse.trigger != kNone && !inquiry.world.fields<TriggerActor>(glimpse.trigger).armed)
        scenario.steps.push_back({.kind = StepKind::Call, .who = inquiry.world.nameOf(glimpse.trigger)});
    if (glimpse.isDespawn)
        scenario.steps.push_back(inquiry.playerStep(1, StepKind::Teleport, from, enemy));
    // A sample's own spot may fall short of a thin volume.
    const bool isShort = glm::distance(from, to) < glm::distance(from, glimpse.passage.line);
    scenario.steps.push_back(
        inquiry.playerStep(kFramesPerSecond, StepKind::Walk, isShort ? glimpse.passage.line : to, enemy));
    return scenario;
}

void addPopInFinding(Inquiry& inquiry, EntityId placer, const Array<Glimpse>& glimpses, float area)
{
    const Glimpse worst = std::ranges::min(
        glimpses, {}, [](const Glimpse& glimpse) { return std::pair(glimpse.isDespawn, glimpse.distance); });
    std::string message = fmt::format("{} in clear view, {:.0f} m from the player",
                                      worst.isDespawn ? "despawns" : "spawns", worst.distance);
    if (worst.trigger != kNone)
        message += fmt::format(", when called by {}", inquiry.world.nameOf(worst.trigger));
    if (worst.isDespawn)
        message += ", unless it has noticed them";
    else if (std::ranges::any_of(glimpses, &Glimpse::isDespawn))
        message += ", and can despawn in view too";
    Finding finding =
        inquiry.findingAt(worst.passage.line, worst.isDespawn ? "pop-out" : "pop-in", placer, std::move(message));
    finding.area = area;
    finding.scenario = scenarioOfGlimpse(inquiry, placer, worst);
    inquiry.add(std::move(finding));
}

} // namespace

static void reportPopIn(Inquiry& inquiry)
{
    Array<EntityId> placers = inquiry.spawningPlacers();
    // A boss appears at its best markup in order to be seen.
    std::erase_if(placers, [&](EntityId placer) {
        return inquiry.world.entities[placer].markupSet != kNone
            || inquiry.world.fields<Placer>(placer).trigger == Trigger::BeginPlay;
    });
    const auto triggers = findCallingTriggers(inquiry);
    const ById<EntityId, Array<LateCall>> lateCalls = findLateCalls(inquiry);
    Array<Array<Glimpse>> glimpses;
    glimpses.setCount(placers.count());
    inquiry.inParallel("Looking for pop-in", placers.count(), [&](StandIn& standIn, int i) {
        glimpses[i] = findGlimpses(inquiry, standIn, placers[i], triggers[placers[i]]);
        for (const LateCall& call : lateCalls[placers[i]])
            addGlimpses(standIn, placers[i], *call.spots, {.trigger = call.caller, .isInMidFight = true}, glimpses[i]);
    });

    HeatMap map = headCountMap("popping", "Enemies seen to spawn or despawn from here");
    map.values.fill(inquiry.ground.count());
    for (int i = 0; i < placers.count(); ++i) {
        Array<int> samples;
        for (const Glimpse& glimpse : glimpses[i])
            samples.push_back(glimpse.passage.to);
        sortUnique(samples);
        for (const int sample : samples)
            map.values[sample] += inquiry.isAccepted(placers[i]) ? 0.0f : 1.0f;
        if (!samples.empty())
            addPopInFinding(inquiry, placers[i], glimpses[i], inquiry.ground.areaOf(samples));
    }
    inquiry.report.figures.push_back({"placers_checked", "Placers checked", static_cast<double>(placers.count())});
    inquiry.report.maps.push_back(std::move(map));
}

ReportInfo describePopInReport()
{
    return {.name = "popin",
            .title = "Pop-in",
            .help = "Enemies that spawn or despawn in clear view of the player.",
            .write = reportPopIn};
}

} // namespace garrison
