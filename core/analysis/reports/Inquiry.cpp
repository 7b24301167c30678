#include "core/analysis/reports/Inquiry.h"

#include <fmt/ranges.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

namespace garrison {

struct Inquiry::StandIns : tbb::enumerable_thread_specific<std::unique_ptr<StandIn>> { };

Inquiry::Inquiry(Report& written, const ReportOptions& chosen, const Progression& found, const Progress& progress)
    : report(written)
    , world(*written.world)
    , ground(*written.ground)
    , options(chosen)
    , progression(found)
    , m_progress(progress)
    , m_standIns(std::make_unique<StandIns>())
{
    for (const NavPoint start : progression.starts) {
        if (const int sample = ground.sampleAt(start); sample != kNone)
            startSamples.push_back(sample);
    }
}

Inquiry::~Inquiry() = default;

StandIn& Inquiry::standIn() const
{
    std::unique_ptr<StandIn>& own = m_standIns->local();
    if (!own)
        own = std::make_unique<StandIn>(report.world, progression.state, progression.player);
    return *own;
}

void Inquiry::inParallel(std::string_view stage, int count, const std::function<void(StandIn&, int)>& work) const
{
    const int stride = 1 + count / 100;
    std::atomic<int> done = 0;
    tbb::parallel_for(tbb::blocked_range(0, count), [&](const tbb::blocked_range<int>& range) {
        StandIn& own = standIn();
        for (int i = range.begin(); i < range.end() && !isCancelled(); ++i) {
            work(own, i);
            if (const int finished = ++done; finished % stride == 0)
                m_progress.report(stage, static_cast<double>(finished) / count);
        }
    });
}

Array<EntityId> Inquiry::spawningPlacers() const
{
    Array<EntityId> placers;
    for (const EntityId entity : world.entities.ids()) {
        if (world.entities[entity].kind == Kind::Placer && progression.prospects[entity].happens)
            placers.push_back(entity);
    }
    return placers;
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
    Scenario scenario{.frames = 20 * kFramesPerSecond, .steps = progression.setUp};
    for (const EntityId other : world.players) {
        if (other != progression.player && world.authored(other).enabled)
            scenario.steps.push_back({.kind = StepKind::Call, .who = world.nameOf(other), .verb = Verb::Disable});
    }
    scenario.steps.push_back(playerStep(0, StepKind::Teleport, spot, lookingAt));
    return scenario;
}

Finding Inquiry::findingAt(Vec3 place, std::string code, EntityId entity, std::string message) const
{
    return {.code = std::move(code),
            .entity = entity == kNone ? std::string() : world.nameOf(entity),
            .message = std::move(message),
            .position = world.level->toWorld(place)};
}

void Inquiry::add(Finding finding)
{
    finding.scenario.note = finding.sentence();
    Array<Finding>& list = isAccepted(world.find(finding.entity)) ? report.accepted : report.findings;
    list.push_back(std::move(finding));
}

std::string Inquiry::namesOf(std::span<const EntityId> entities) const
{
    constexpr std::size_t kMostNamed = 3;
    std::vector<std::string> names;
    for (const EntityId entity : entities.first(std::min(entities.size(), kMostNamed)))
        names.push_back(world.nameOf(entity));
    if (entities.size() > kMostNamed)
        names.push_back(fmt::format("{} more", entities.size() - kMostNamed));
    if (names.size() < 2)
        return names.empty() ? "nothing" : names.front();
    return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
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
