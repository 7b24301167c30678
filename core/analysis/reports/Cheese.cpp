#include "core/ai/Questions.h"
#include "core/analysis/reports/Inquiry.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

/// Where an enemy may stand with the player where it now is: at its post or, for a boss, at the markup that scores in
/// some facing, or else at the fallback.
Array<Vec3> stationsAgainstPlayer(const Frame& frame, EntityId placer, Vec3 post)
{
    const EntityId set = frame.markupSetOf(placer);
    if (set == kNone)
        return {post};
    Array<Vec3> stations;
    const auto add = [&](EntityId markup) {
        if (const auto spot = standAtMarkup(frame, placer, markup))
            stations.push_back(spot->position);
    };
    for (const MarkupScore& score : rankMarkup(frame, set, kNone, false).scores) {
        if (score.distance > 0 && score.sight > 0)
            add(score.markup);
    }
    if (stations.empty())
        add(kNone);
    return stations;
}

/// By agent and sample: the cell of that agent's navmesh that is right under the sample's spot, or kNone.
using Footings = Array<Array<int>>;

Footings findFootings(const Inquiry& inquiry)
{
    constexpr float kRightUnder = 0.3f; // metres
    Footings footings(inquiry.world.agents.size());
    Array<int> agents;
    for (const EntityId placer : inquiry.spawningPlacers)
        agents.push_back(inquiry.world.types[inquiry.world.entities[placer].type].agent);
    sortUnique(agents);
    for (const int agent : agents)
        footings[agent].setCount(inquiry.ground.count());
    inquiry.inParallel("Finding the enemies' ground", inquiry.ground.count(), [&](StandIn& standIn, int sample) {
        for (const int agent : agents)
            footings[agent][sample] =
                standIn.frame().nav(agent).nearest(inquiry.ground.positionOf(sample), kRightUnder).cell;
    });
    return footings;
}

/// The samples from which one placer's enemy can be picked at in safety.
Array<int> findSafeSamples(const Inquiry& inquiry, const Footings& footings, StandIn& standIn, EntityId placer)
{
    const Frame& frame = standIn.frame();
    Body& enemy = *standIn.state().bodyOf(placer);
    const Placer& fields = frame.placerOf(enemy);
    if (fields.mode == Mode::Debug || !inquiry.world.areHostile(enemy.faction, standIn.player().faction))
        return {};
    // The first hit lifts its guard range.
    standIn.state().mindOf(enemy).guardLiftedUntil = kMostFrames;

    const Vec3 post = enemy.position;
    const float range = inquiry.options.sightRange;
    Array<Vec3> stations;
    const auto atAnyStation = [&](const auto& holds) {
        return std::ranges::any_of(stations, [&](Vec3 station) {
            enemy.position = station;
            return holds();
        });
    };
    Array<int> samples = isSetOffByPlayer(fields) && !inquiry.progression.prospects[placer].isCalled
        ? presenceOfPlacer(standIn, inquiry.ground, inquiry.startSamples, placer).lasting
        : inquiry.ground.around(flat(post), range);
    // Most ground is such that it can walk right up to the player, and then nothing more need be asked.
    const Behaviour& behaviour = frame.behaviourOf(enemy);
    const bool walksUp = enemy.mayWalk && frame.markupSetOf(placer) == kNone
        && (behaviour.strikeRange > 0 || (behaviour.shotRange > 0 && behaviour.missileRange > 0));
    const NavView& nav = frame.navOf(enemy);
    const Array<int>& cells = footings[frame.typeOf(enemy).agent];
    std::erase_if(samples, [&](int sample) {
        if (walksUp && cells[sample] != kNone && nav.connects(enemy.cell, cells[sample]))
            return true;
        standIn.stand(inquiry.ground[sample].spot);
        stations = stationsAgainstPlayer(frame, placer, post);
        const auto isSeen = [&] {
            return glm::distance(enemy.position, standIn.player().position) <= range && standIn.sees(enemy);
        };
        return inquiry.isCancelled() || !atAnyStation(isSeen)
            || atAnyStation([&] { return canGetAt(frame, enemy, standIn.player()); });
    });
    enemy.position = post;
    return samples;
}

void addCheeseFinding(Inquiry& inquiry, EntityId placer, int sample, float area, std::string code, std::string message)
{
    const Vec3 spot = inquiry.ground.positionOf(sample);
    Finding finding = inquiry.findingAt(spot, std::move(code), placer, std::move(message));
    finding.area = area;
    finding.scenario = inquiry.scenarioAt(spot, inquiry.progression.state.bodyOf(placer)->position);
    const std::string& player = inquiry.world.nameOf(inquiry.progression.player);
    finding.scenario.steps.push_back({.kind = StepKind::Call, .who = finding.entity});
    for (int frame = 2 * kFramesPerSecond; frame < finding.scenario.frames; frame += 2 * kFramesPerSecond)
        finding.scenario.steps.push_back(
            {.frame = frame, .kind = StepKind::Damage, .who = finding.entity, .amount = 1, .by = player});
    inquiry.add(std::move(finding));
}

bool staysPut(const Inquiry& inquiry, EntityId placer)
{
    return inquiry.world.fields<Placer>(placer).holdPosition || inquiry.world.entities[placer].markupSet != kNone;
}

/// The fault is the enemy's own, so it is one finding wherever the player stands.
void reportHelplessEnemy(Inquiry& inquiry, EntityId placer, const Array<int>& samples)
{
    constexpr float kGoodView = 6; // metres
    const Body& enemy = *inquiry.progression.state.bodyOf(placer);
    const Vec3 inFront = enemy.position + atHeight(enemy.facing * kGoodView, 0);
    const int sample = std::ranges::min(
        samples, {}, [&](int each) { return glm::distance(inquiry.ground.positionOf(each), inFront); });
    const float area = inquiry.ground.areaOf(samples);
    const bool isRooted = staysPut(inquiry, placer);
    const bool isBoss = inquiry.world.entities[placer].markupSet != kNone;
    const char* habit = isBoss ? "keeps to its markup, and " : "holds its position, and ";
    addCheeseFinding(
        inquiry, placer, sample, area, isRooted ? "rooted-enemy" : "cheese-spot",
        fmt::format("{}cannot hit back at {:.0f} m² that sees it", isRooted ? habit : "", std::ceil(area)));
}

/// The fault is the ground's, so neighbouring samples are one finding whoever is seen from them.
void reportPerches(Inquiry& inquiry, const Array<Array<EntityId>>& victims)
{
    const WalkableGround& ground = inquiry.ground;
    for (const Array<int>& cluster : ground.clusters([&](int sample) { return !victims[sample].empty(); })) {
        const int sample = ground.peakOf(cluster, [&](int each) { return static_cast<float>(victims[each].count()); });
        const EntityId nearest = std::ranges::min(victims[sample], {}, [&](EntityId placer) {
            return glm::distance(inquiry.world.entities[placer].position, ground.positionOf(sample));
        });
        Array<EntityId> others;
        for (const int each : cluster)
            others.insert(others.end(), victims[each].begin(), victims[each].end());
        sortUnique(others);
        std::erase(others, nearest);

        const float area = ground.areaOf(cluster);
        std::string message =
            fmt::format("is seen from {:.0f} m² that it can neither walk up to nor shoot at", std::ceil(area));
        if (!others.empty())
            message += fmt::format("; so {} {}", others.count() == 1 ? "is" : "are", inquiry.namesOf(others));
        addCheeseFinding(inquiry, nearest, sample, area, "cheese-spot", std::move(message));
    }
}

} // namespace

static void reportCheese(Inquiry& inquiry)
{
    const Array<EntityId>& placers = inquiry.spawningPlacers;
    const Footings footings = findFootings(inquiry);
    Array<Array<int>> safeSamples;
    safeSamples.setCount(placers.count());
    inquiry.inParallel("Looking for cheese spots", placers.count(), [&](StandIn& standIn, int i) {
        safeSamples[i] = findSafeSamples(inquiry, footings, standIn, placers[i]);
    });

    HeatMap map = headCountMap("helpless", "Enemies in view that cannot hit back");
    map.values.fill(inquiry.ground.count());
    Array<Array<EntityId>> victims;
    victims.setCount(inquiry.ground.count());
    for (int i = 0; i < placers.count(); ++i) {
        const EntityId placer = placers[i];
        const bool isAccepted = inquiry.isAccepted(placer);
        // An accepted enemy must not speak for the others that are seen from the same ground.
        const bool standsAlone = isAccepted || staysPut(inquiry, placer);
        if (standsAlone && !safeSamples[i].empty())
            reportHelplessEnemy(inquiry, placer, safeSamples[i]);
        for (const int sample : safeSamples[i]) {
            map.values[sample] += isAccepted ? 0.0f : 1.0f;
            if (!standsAlone)
                victims[sample].push_back(placer);
        }
    }
    reportPerches(inquiry, victims);

    float area = 0;
    for (int sample = 0; sample < inquiry.ground.count(); ++sample)
        area += map.values[sample] > 0 ? inquiry.ground[sample].area : 0;
    inquiry.report.figures.push_back({"cheese_area", "Ground with a helpless enemy in view (m²)", std::ceil(area)});
    inquiry.report.maps.push_back(std::move(map));
}

ReportInfo describeCheeseReport()
{
    return {.name = "cheese",
            .title = "Cheese spots",
            .help = "Where the player sees an enemy that can neither walk up nor shoot back.",
            .write = reportCheese};
}

} // namespace garrison
