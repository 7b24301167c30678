#include "core/ai/Questions.h"
#include "core/analysis/reports/Inquiry.h"
#include "core/analysis/reports/ground/CallChains.h"
#include "core/analysis/reports/ground/Gathering.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

namespace garrison {

namespace {

/// How near to a watched enemy the player is taken to be when it dies.
constexpr float kFightRadius = 10; // metres
/// How many of the busiest passages are played through to time the spawn queue.
constexpr int kPassagesTimed = 12;

/// Placers that one entity's calls keep alive together, and the ground on which they are counted.
struct CalledGroup {
    EntityId caller;
    Array<EntityId> placers; ///< In rising order.
    Array<int> samples; ///< In rising order.
};

struct Headcount {
    int everywhere = 0;
    Array<int> lasting; ///< By sample.
    Array<int> starting; ///< By sample: those of `lasting` that a player who is put down there spawns.
    std::map<std::pair<int, int>, int> arrivals; ///< By the two samples of a passage: the requests that it makes.
};

struct QueueWait {
    int frames = 0;
    EntityId placer;
};

Array<CalledGroup> findCalledGroups(const Inquiry& inquiry, Headcount& count)
{
    const ById<EntityId, Prospect>& prospects = inquiry.progression.prospects;
    Array<CalledGroup> groups;
    for (const EntityId entity : inquiry.world.entities.ids()) {
        const Placed& placed = inquiry.world.entities[entity];
        const bool isUncalledPlacer = placed.kind == Kind::Placer && !prospects[entity].isCalled;
        if (!prospects[entity].happens
            || !(placed.kind == Kind::TriggerActor || placed.kind == Kind::DeathActor || placed.kind == Kind::Switch
                 || isUncalledPlacer))
            continue;
        CalledGroup group{entity, placersCalledTogether(inquiry.world, entity)};
        std::erase_if(group.placers, [&](EntityId placer) { return !prospects[placer].happens; });
        if (group.placers.empty())
            continue;
        if (placed.kind == Kind::TriggerActor) {
            Presence inside = presenceInVolume(inquiry.standIn(), inquiry.ground, placed.volume);
            group.samples = std::move(inside.starting);
            for (const Passage& entry : inside.entries)
                count.arrivals[{entry.from, entry.to}] += group.placers.count();
        } else if (placed.kind == Kind::DeathActor) {
            group.samples = inquiry.groundOfFights(inquiry.world.wiring.watchedBy(entity), kFightRadius);
            // They take the place of those who had to die.
            const int need = inquiry.world.wiring.needOf(entity);
            group.placers.setCount(std::max(0, group.placers.count() - need));
        } else {
            group.samples = inquiry.groundOfFights({&entity, 1}, kFightRadius);
        }
        groups.push_back(std::move(group));
    }
    return groups;
}

void countHeads(const Inquiry& inquiry, const Array<CalledGroup>& groups, Headcount& count)
{
    Array<EntityId> placers = inquiry.spawningPlacers;
    count.everywhere = static_cast<int>(std::erase_if(
        placers, [&](EntityId placer) { return inquiry.world.fields<Placer>(placer).trigger == Trigger::BeginPlay; }));
    count.lasting.fill(inquiry.ground.count(), count.everywhere);
    count.starting = count.lasting;
    std::multimap<EntityId, const CalledGroup*> groupsOf;
    for (const CalledGroup& group : groups) {
        for (const EntityId placer : group.placers)
            groupsOf.emplace(placer, &group);
    }

    std::mutex mutex;
    inquiry.inParallel("Counting enemies", placers.count(), [&](StandIn& standIn, int i) {
        Presence presence = presenceOfPlacer(standIn, inquiry.ground, inquiry.startSamples, placers[i]);
        for (auto [entry, end] = groupsOf.equal_range(placers[i]); entry != end; ++entry) {
            for (Array<int>* samples : {&presence.lasting, &presence.starting}) {
                samples->insert(samples->end(), entry->second->samples.begin(), entry->second->samples.end());
                sortUnique(*samples);
            }
        }
        const std::lock_guard lock(mutex);
        for (const int sample : presence.lasting)
            ++count.lasting[sample];
        for (const int sample : presence.starting)
            ++count.starting[sample];
        for (const Passage& entry : presence.entries)
            ++count.arrivals[{entry.from, entry.to}];
    });
}

/// Plays a scenario until the player stands still and the queue is empty, and times the requests made from `since` on.
/// A frame takes as long as its enemies are many, so a long queue is not played out.
QueueWait timeQueue(const Inquiry& inquiry, const Scenario& scenario, int since)
{
    constexpr int kMostPlayed = 4 * kFramesPerSecond;
    Simulation simulation(inquiry.report.world);
    const StepSchedule schedule(inquiry.report.scenarioOf({.scenario = scenario}).steps);
    State& state = simulation.state();
    std::map<EntityId, int> askedAt;
    QueueWait longest;
    const auto noteSpawn = [&](EntityId placer, int frame) {
        if (askedAt[placer] >= since && frame - askedAt[placer] > longest.frames)
            longest = {frame - askedAt[placer], placer};
    };
    int frame = 0;
    for (; (frame < since + kFramesPerSecond || !state.spawnQueue.empty()) && frame < since + kMostPlayed; ++frame) {
        if (frame == 1 && since > kMostPlayed) {
            const Frame stopped = simulation.query();
            for (const EntityId placer : std::exchange(state.spawnQueue, {}))
                spawnEnemy(stopped, placer);
            frame = since;
        }
        for (const Event& event : simulation.step(schedule.at(frame))) {
            if (event.kind == EventKind::SpawnRequested)
                askedAt[event.who] = frame;
            else if (event.kind == EventKind::Spawned)
                noteSpawn(event.who, frame);
        }
    }
    for (int i = 0; i < state.spawnQueue.count(); ++i)
        noteSpawn(state.spawnQueue[i], frame + i / inquiry.world.settings().spawnsPerFrame);
    return longest;
}

/// The queue is longest as play starts, after a respawn, or where one step sets off the most placers.
void reportQueueWait(Inquiry& inquiry, const Headcount& count)
{
    struct Trial {
        Vec3 place;
        Scenario scenario;
        int since;
        const char* when;
    };
    Array<Trial> trials;
    for (const NavPoint start : inquiry.progression.starts)
        trials.push_back({start.position, inquiry.scenarioAt(start.position), 0, "as play starts"});

    std::multimap<int, int, std::greater<>> checkpoints;
    for (const Placed& placed : inquiry.world.entities) {
        if (placed.kind != Kind::Checkpoint)
            continue;
        if (const int sample = inquiry.ground.sampleAt(inquiry.standIn().nav().nearest(placed.position));
            sample != kNone)
            checkpoints.emplace(count.starting[sample], sample);
    }
    if (!checkpoints.empty()) {
        const Vec3 place = inquiry.ground.positionOf(checkpoints.begin()->second);
        trials.push_back({place, inquiry.scenarioAt(place), 0, "after a respawn here"});
    }

    Array<std::pair<std::pair<int, int>, int>> busiest(count.arrivals.begin(), count.arrivals.end());
    std::ranges::stable_sort(busiest, std::greater(), [](const auto& arrival) { return arrival.second; });
    busiest.setCount(std::min(busiest.count(), kPassagesTimed));
    for (const auto& [passage, requests] : busiest) {
        const Vec3 place = inquiry.ground.positionOf(passage.second);
        const int settled = 1 + count.starting[passage.first] / inquiry.world.settings().spawnsPerFrame;
        Trial trial{place, inquiry.scenarioAt(inquiry.ground.positionOf(passage.first), place), settled,
                    "as the player walks in here"};
        trial.scenario.steps.push_back(inquiry.playerStep(settled, StepKind::Walk, place));
        trials.push_back(std::move(trial));
    }

    Array<QueueWait> waits;
    waits.setCount(trials.count());
    inquiry.inParallel("Timing the spawn queue", trials.count(), [&](StandIn&, int i) {
        waits[i] = timeQueue(inquiry, trials[i].scenario, trials[i].since);
        trials[i].scenario.frames += trials[i].since + waits[i].frames;
    });
    const auto longest = std::ranges::max_element(waits, {}, &QueueWait::frames);
    inquiry.report.figures.push_back(
        {"longest_queue_wait", "Longest wait in the spawn queue (frames)", static_cast<double>(longest->frames)});
    if (longest->frames == 0)
        return;
    const Trial& trial = trials[static_cast<int>(longest - waits.begin())];
    Finding note = inquiry.findingAt(trial.place, "longest-queue-wait", longest->placer,
                                     fmt::format("has the longest wait in the spawn queue, {:.2f} s, {}",
                                                 static_cast<double>(longest->frames) / kFramesPerSecond, trial.when));
    note.scenario = trial.scenario;
    inquiry.report.suggestions.push_back(std::move(note));
}

/// The distance and volume placers, by the ground on which a player may keep their enemies.
AreaIndex indexPlacers(const Inquiry& inquiry)
{
    AreaIndex index;
    for (const EntityId placer : inquiry.spawningPlacers) {
        const Placer& fields = inquiry.world.fields<Placer>(placer);
        const Placed& placed = inquiry.world.entities[placer];
        if (fields.trigger == Trigger::Volume && placed.volume != kNone) {
            const Bounds bounds = inquiry.world.boundsOfVolume(placed.volume);
            index.add(placer, flat(bounds.centre()), glm::length(flat(bounds.size())) / 2);
        } else if (fields.trigger == Trigger::Distance) {
            const auto range = static_cast<float>(std::max(fields.spawnRange, fields.resolvedDespawnRange()));
            index.add(placer, flat(referencePointOf(inquiry.standIn().frame(), placer)),
                      placed.reference == inquiry.progression.player ? kInfinity : range);
        }
    }
    return index;
}

Array<EntityId> placersNear(const AreaIndex& index, Vec3 place)
{
    Array<EntityId> placers;
    index.find(flat(place), placers);
    std::ranges::sort(placers);
    return placers;
}

/// What the enemies at a sample come from, the largest share first: volumes, references, callers, or their own placers.
Array<EntityId> sourcesAt(const Inquiry& inquiry, const AreaIndex& placers, const Array<CalledGroup>& groups,
                          int sample)
{
    StandIn& standIn = inquiry.standIn();
    standIn.stand(inquiry.ground[sample].spot);
    std::map<EntityId, int> shares;
    for (const EntityId placer : placersNear(placers, inquiry.ground.positionOf(sample))) {
        const Placed& placed = inquiry.world.entities[placer];
        const Trigger trigger = inquiry.world.fields<Placer>(placer).trigger;
        const EntityId shared = trigger == Trigger::Volume ? placed.volume : placed.reference;
        if (checkKeepTrigger(standIn.frame(), placer).holds())
            ++shares[shared == kNone ? placer : shared];
    }
    for (const CalledGroup& group : groups) {
        if (std::ranges::binary_search(group.samples, sample))
            shares[group.caller] += group.placers.count();
    }
    Array<EntityId> sources;
    for (const auto& [source, share] : shares)
        sources.push_back(source);
    std::ranges::stable_sort(sources, std::greater(), [&](EntityId source) { return shares[source]; });
    return sources;
}

Scenario scenarioOfWalk(const Inquiry& inquiry, const Headcount& count, const Array<int>& walk)
{
    const WalkableGround& ground = inquiry.ground;
    const float speed = std::max(0.1f, inquiry.standIn().frame().typeOf(inquiry.standIn().player()).speed);
    Scenario scenario = inquiry.scenarioAt(ground.positionOf(walk.front()));
    int frame = 0;
    int spawned = 0;
    for (int i = 1; i < walk.count(); ++i) {
        // It waits for the queue, or the requests would lapse.
        frame += 1 + std::max(0, count.starting[walk[i - 1]] - spawned) / inquiry.world.settings().spawnsPerFrame;
        spawned = count.starting[walk[i - 1]];
        scenario.steps.push_back(inquiry.playerStep(frame, StepKind::Walk, ground.positionOf(walk[i])));
        frame += framesIn(1.2f * glm::distance(ground.positionOf(walk[i - 1]), ground.positionOf(walk[i])) / speed);
    }
    scenario.frames += frame;
    return scenario;
}

/// The count of those who may linger is an upper bound, so a finding needs a walk that really gathers too many.
void reportCrowdedGround(Inquiry& inquiry, const Headcount& count, const AreaIndex& placers,
                         const Array<CalledGroup>& groups, const Array<int>& cluster)
{
    constexpr int kOtherSpotsTried = 8;
    const WalkableGround& ground = inquiry.ground;
    const int budget = inquiry.world.settings().liveBudget;
    const auto worstBy = [&](const Array<int>& first, const Array<int>& second) {
        return ground.peakOf(cluster, [&](int each) {
            return static_cast<float>(first[each])
                + static_cast<float>(second[each]) / static_cast<float>(second[each] + 1);
        });
    };
    Array<int> spots{worstBy(count.lasting, count.starting), worstBy(count.starting, count.lasting)};
    for (int i = 0; i < std::min(kOtherSpotsTried, cluster.count()); ++i)
        spots.push_back(cluster[i * cluster.count() / std::min(kOtherSpotsTried, cluster.count())]);

    Gathering best;
    int live = 0;
    for (const int spot : spots) {
        if (count.lasting[spot] <= live)
            continue;
        Gathering gathering =
            findGathering(inquiry.standIn(), ground, placersNear(placers, ground.positionOf(spot)), spot);
        if (const int gathered = std::min(count.lasting[spot], count.starting[spot] + gathering.lingering);
            gathered > live) {
            live = gathered;
            best = std::move(gathering);
        }
    }
    const bool isShown = live > budget;
    const int sample = isShown ? best.walk.back() : spots.front();

    std::string message = isShown
        ? fmt::format("{} {} can be alive here, against a budget of {}", live, live == 1 ? "enemy" : "enemies", budget)
        : fmt::format("{} enemies are within their despawn ranges here, but no walk was found that keeps more than the "
                      "budget of {} alive",
                      count.lasting[sample], budget);
    if (count.everywhere > 0)
        message += fmt::format("; {} from the start of play", count.everywhere);
    if (isShown && live > count.everywhere)
        message += fmt::format("; {} from {}", live - count.everywhere,
                               inquiry.namesOf(sourcesAt(inquiry, placers, groups, sample)));
    if (isShown && live > count.starting[sample])
        message += fmt::format(", {} of them spawned on the way", live - count.starting[sample]);
    Finding finding = inquiry.findingAt(ground.positionOf(sample), isShown ? "over-budget" : "near-budget", kNone,
                                        std::move(message));
    finding.area = ground.areaOf(cluster);
    finding.scenario = scenarioOfWalk(inquiry, count, isShown ? best.walk : Array<int>{sample});
    if (isShown)
        inquiry.add(std::move(finding));
    else
        inquiry.report.suggestions.push_back(std::move(finding));
}

} // namespace

static void reportBudget(Inquiry& inquiry)
{
    const WalkableGround& ground = inquiry.ground;
    const int budget = inquiry.world.settings().liveBudget;
    Headcount count;
    const Array<CalledGroup> groups = findCalledGroups(inquiry, count);
    countHeads(inquiry, groups, count);
    const AreaIndex placers = indexPlacers(inquiry);

    for (const Array<int>& cluster : ground.clusters([&](int sample) { return count.lasting[sample] > budget; })) {
        if (!inquiry.isCancelled())
            reportCrowdedGround(inquiry, count, placers, groups, cluster);
    }

    const auto limit = static_cast<float>(budget);
    HeatMap map{"live", "Enemies that can be alive", {{0, heat::kCalm, "0"}}};
    if (budget >= 2)
        map.stops.push_back({std::floor(limit / 2), heat::kMild, std::to_string(budget / 2)});
    if (budget >= 1)
        map.stops.push_back({limit, heat::kWarm, fmt::format("{}, the budget", budget)});
    map.stops.push_back({limit + 1, heat::kHot, std::to_string(budget + 1)});
    map.stops.push_back({2 * limit + 2, heat::kWorst, fmt::format("{:.0f} or more", 2 * limit + 2)});
    for (const int live : count.lasting)
        map.values.push_back(static_cast<float>(live));
    inquiry.report.figures.push_back(
        {"peak_live", "Most alive, at worst", map.values.empty() ? 0 : std::ranges::max(map.values)});
    inquiry.report.figures.push_back({"live_budget", "Live budget", limit});
    inquiry.report.maps.push_back(std::move(map));
    reportQueueWait(inquiry, count);
}

ReportInfo describeBudgetReport()
{
    return {.name = "budget",
            .title = "Live budget",
            .help = "Where more enemies can be alive than the budget allows, and the longest wait in the spawn queue.",
            .write = reportBudget};
}

} // namespace garrison
