#include "core/analysis/reports/Inquiry.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

namespace garrison {

/// One for each thread that asks.
class Inquiry::StandIns {
public:
    StandIns(std::shared_ptr<const World> world, const State& state, EntityId player)
        : m_world(std::move(world))
        , m_state(state)
        , m_player(player)
    {
    }

    StandIn& local()
    {
        std::unique_ptr<StandIn>& own = m_own.local();
        if (!own)
            own = std::make_unique<StandIn>(m_world, m_state, m_player);
        return *own;
    }

private:
    std::shared_ptr<const World> m_world;
    const State& m_state;
    EntityId m_player;
    tbb::enumerable_thread_specific<std::unique_ptr<StandIn>> m_own;
};

Inquiry::Inquiry(Report& written, const ReportOptions& chosen, const Progression& found, const Progress& told)
    : report(written)
    , world(*written.world)
    , ground(*written.ground)
    , options(chosen)
    , progression(found)
    , progress(told)
    , m_standIns(std::make_unique<StandIns>(written.world, found.state, found.player))
{
    for (const NavPoint start : progression.starts) {
        if (const int sample = ground.sampleAt(start); sample != kNone)
            startSamples.push_back(sample);
    }
    for (const EntityId entity : world.entities.ids()) {
        if (world.entities[entity].kind == Kind::Placer && progression.prospects[entity].happens)
            spawningPlacers.push_back(entity);
    }
}

Inquiry::~Inquiry() = default;

StandIn& Inquiry::standIn() const
{
    return m_standIns->local();
}

void Inquiry::inParallel(std::string_view stage, int count, const std::function<void(StandIn&, int)>& work) const
{
    inParallel(stage, *m_standIns, count, work);
}

void Inquiry::inParallel(std::string_view stage, const State& state, int count,
                         const std::function<void(StandIn&, int)>& work) const
{
    StandIns standIns(report.world, state, progression.player);
    inParallel(stage, standIns, count, work);
}

void Inquiry::inParallel(std::string_view stage, StandIns& standIns, int count,
                         const std::function<void(StandIn&, int)>& work) const
{
    const int stride = 1 + count / 100;
    std::atomic<int> done = 0;
    tbb::parallel_for(tbb::blocked_range(0, count), [&](const tbb::blocked_range<int>& range) {
        StandIn& own = standIns.local();
        for (int i = range.begin(); i < range.end() && !isCancelled(); ++i) {
            work(own, i);
            if (const int finished = ++done; finished % stride == 0)
                progress.report(stage, static_cast<double>(finished) / count);
        }
    });
}

Array<int> Inquiry::groundOfFights(std::span<const EntityId> targets, float metres) const
{
    Array<int> samples;
    for (const EntityId target : targets) {
        const Prospect& own = progression.prospects[target];
        const bool isUsed = world.entities[target].kind == Kind::Switch;
        ground.walkOutward(ground.sampleAt(isUsed ? own.spot : own.strikeSpot), [&](int sample, float walked) {
            samples.push_back(sample);
            return walked < metres;
        });
    }
    sortUnique(samples);
    return samples;
}

bool Inquiry::isAccepted(EntityId entity) const
{
    return entity != kNone && hasTag(world, entity, acceptTagOf(report.kind));
}

Step Inquiry::playerStep(int frame, StepKind kind, Vec3 to, std::optional<Vec3> lookingAt) const
{
    Step step{.frame = frame, .kind = kind, .who = world.nameOf(progression.player), .to = world.level->toWorld(to)};
    if (lookingAt)
        step.yaw = yawOf(directionOr(flat(*lookingAt - to), {0, 1}));
    return step;
}

Scenario Inquiry::scenarioAt(Vec3 spot, std::optional<Vec3> lookingAt) const
{
    return {.frames = 20 * kFramesPerSecond, .steps = {playerStep(0, StepKind::Teleport, spot, lookingAt)}};
}

Finding Inquiry::findingAt(Vec3 place, std::string code, EntityId entity, std::string message) const
{
    return {.code = std::move(code),
            .entity = entity == kNone ? std::string() : world.nameOf(entity),
            .message = std::move(message),
            .position = world.level->toWorld(place)};
}

Finding Inquiry::findingOf(Performance::Replay replay, std::string code, EntityId entity, std::string message) const
{
    const Vec3 end = replay.last.bodies[replay.last.entities[progression.player].body].position;
    Finding finding = findingAt(end, std::move(code), entity, std::move(message));
    finding.scenario = std::move(replay.scenario);
    finding.proof = std::move(replay.proof);
    return finding;
}

void Inquiry::leaveUnproved(EntityId entity, Vec3 place, std::string message)
{
    if (isAccepted(entity))
        return;
    Finding& note = report.suggestions.emplace_back(findingAt(place, "unproved", entity, std::move(message)));
    note.scenario = scenarioAt(standIn().nav().nearestReachable(progression.starts.front().cell, place).position);
}

void Inquiry::add(Finding finding)
{
    Array<Finding>& list = isAccepted(world.find(finding.entity)) ? report.accepted : report.findings;
    list.push_back(std::move(finding));
}

std::string Inquiry::namesOf(std::span<const EntityId> entities) const
{
    Array<std::string> names;
    for (const EntityId entity : entities)
        names.push_back(world.nameOf(entity));
    return names.empty() ? "nothing" : listInWords(names);
}

HeatMap headCountMap(std::string name, std::string title)
{
    return {.name = std::move(name),
            .title = std::move(title),
            .stops = {{0, heat::kCalm, "none"},
                      {1, heat::kWarm, "1"},
                      {2, heat::kHot, "2 to 4"},
                      {5, heat::kWorst, "5 or more"}},
            .isBanded = true};
}

} // namespace garrison
