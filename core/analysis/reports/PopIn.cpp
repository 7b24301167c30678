#include "core/analysis/reports/Inquiry.h"
#include "core/analysis/reports/ground/CallChains.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <unordered_set>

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

/// A trigger actor with which a player calls placers, and the steps that set it off.
struct Caller {
    EntityId trigger;
    Array<Passage> entries;
};

/// By sample: how many steps it is from a start.
Array<int> stepsFromStart(const Inquiry& inquiry)
{
    Array<int> steps;
    steps.fill(inquiry.ground.count(), inquiry.ground.count());
    Array<int> samples = inquiry.startSamples;
    for (const int start : samples)
        steps[start] = 0;
    for (int i = 0; i < samples.count(); ++i) {
        for (const int next : inquiry.ground[samples[i]].next) {
            if (steps[next] > steps[samples[i]] + 1)
                steps[samples[samples.add(next)]] = steps[samples[i]] + 1;
        }
    }
    return steps;
}

/// A trigger that fires once does so on a side to which the player can come without entering it. That is so if a way
/// leads back from there to ground that is nearer the start than all of the volume. A very long way round is missed.
void keepFirstEntries(const WalkableGround& ground, const Array<int>& steps, Presence& inside)
{
    constexpr std::size_t kLongestWayRound = 5000; // samples
    int nearest = ground.count();
    for (const int sample : inside.starting)
        nearest = std::min(nearest, steps[sample]);
    std::unordered_map<int, bool> isBefore;
    const auto leadsBack = [&](int from) {
        std::set<std::pair<int, int>> open{{steps[from], from}};
        std::unordered_set<int> seen{from};
        bool isFound = false;
        while (!open.empty() && !isFound && seen.size() < kLongestWayRound) {
            const int sample = open.extract(open.begin()).value().second;
            const auto known = isBefore.find(sample);
            isFound = steps[sample] <= nearest || (known != isBefore.end() && known->second);
            for (const int next :
                 known == isBefore.end() ? std::span(ground[sample].previous) : std::span<const int>()) {
                if (!std::ranges::binary_search(inside.starting, next) && seen.insert(next).second)
                    open.emplace(steps[next], next);
            }
        }
        for (const int sample : isFound ? std::unordered_set<int>{from} : seen)
            isBefore.emplace(sample, isFound);
        return isFound;
    };
    std::erase_if(inside.entries, [&](const Passage& entry) { return !leadsBack(entry.from); });
}

Array<Glimpse> findGlimpses(const Inquiry& inquiry, StandIn& standIn, EntityId placer,
                            const Array<std::shared_ptr<const Caller>>& callers)
{
    Array<Glimpse> glimpses;
    const Presence own = presenceOfPlacer(standIn, inquiry.ground, inquiry.startSamples, placer);
    addGlimpses(standIn, placer, own.entries, {}, glimpses);
    if (!own.starting.empty())
        addGlimpses(standIn, placer, own.exits, {.isDespawn = true, .spawnSample = own.starting.front()}, glimpses);

    for (const auto& caller : callers) {
        // An enemy that its own trigger has already spawned is only woken by the call.
        Array<Passage> entries = caller->entries;
        std::erase_if(entries,
                      [&](const Passage& entry) { return std::ranges::binary_search(own.starting, entry.from); });
        addGlimpses(standIn, placer, entries, {.trigger = caller->trigger}, glimpses);
    }
    return glimpses;
}

/// By placer.
ById<EntityId, Array<std::shared_ptr<const Caller>>> findCallingTriggers(const Inquiry& inquiry)
{
    const World& world = inquiry.world;
    ById<EntityId, Array<std::shared_ptr<const Caller>>> byPlacer(world.entities.size());
    Array<std::shared_ptr<Caller>> callers;
    for (const EntityId actor : world.actors) {
        const Prospect& prospect = inquiry.progression.prospects[actor];
        if (world.entities[actor].kind != Kind::TriggerActor || !prospect.happens || !prospect.spot)
            continue;
        const Array<EntityId> placers = placersCalledAtOnce(world, actor);
        if (!placers.empty())
            callers.push_back(std::make_shared<Caller>(Caller{actor}));
        for (const EntityId placer : placers)
            byPlacer[placer].push_back(callers.back());
    }
    const Array<int> steps = stepsFromStart(inquiry);
    inquiry.inParallel("Entering triggers", callers.count(), [&](StandIn& standIn, int i) {
        const EntityId trigger = callers[i]->trigger;
        Presence inside = presenceInVolume(standIn, inquiry.ground, world.entities[trigger].volume);
        if (world.fields<TriggerActor>(trigger).once && world.fields<TriggerActor>(trigger).armed)
            keepFirstEntries(inquiry.ground, steps, inside);
        callers[i]->entries = std::move(inside.entries);
    });
    return byPlacer;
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
    Array<EntityId> placers = inquiry.spawningPlacers;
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
