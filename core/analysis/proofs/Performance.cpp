#include "core/analysis/proofs/Performance.h"

#include "core/analysis/reports/Report.h"

#include <nlohmann/json.hpp>

#include <set>

namespace garrison {

namespace {

/// Empty for an event that changes nobody's way.
std::string outcomeInWords(const World& world, const Event& event)
{
    const std::string& name = world.nameOf(event.who);
    switch (event.kind) {
    case EventKind::DoorOpened:
        return name + " opens";
    case EventKind::DoorShut:
        return name + " shuts";
    case EventKind::Raised:
        return world.obstacles[world.entities[event.who].obstacle].standing ? "" : name + " rises";
    case EventKind::Lowered:
        return name + " sinks";
    case EventKind::WaveStarted:
        return fmt::format("wave {} of {} starts", event.wave, name);
    case EventKind::Fired:
        return world.entities[event.who].kind == Kind::Switch ? "" : name + " fires";
    case EventKind::Suspicious:
        return name + " grows suspicious";
    default:
        return {};
    }
}

} // namespace

Performance::Performance(std::shared_ptr<const World> world, EntityId player, const Progress& progress)
    : m_world(std::move(world))
    , m_player(player)
    , m_progress(progress)
    , m_simulation(m_world)
{
    run();
}

void Performance::give(Step step)
{
    step.frame = state().frame + 1;
    step.who = step.who.empty() ? m_world->nameOf(m_player) : step.who;
    m_steps.push_back(std::move(step));
}

void Performance::walkTo(Vec3 spot)
{
    // To the millimetre, so that a file holds it exactly.
    give({.kind = StepKind::Walk, .to = glm::round(m_world->level->toWorld(spot) * 1000.0) / 1000.0});
}

bool Performance::isWalking() const
{
    const Course& course = state().mindOf(player()).course;
    return course.active || course.onLink;
}

void Performance::say(std::string deed)
{
    m_lines.push_back({state().frame + 1, std::move(deed)});
}

std::string Performance::unsay()
{
    if (m_lines.empty() || m_lines.back().frame <= state().frame)
        return {};
    std::string deed = std::move(m_lines.back().deed);
    m_lines.pop_back();
    return deed;
}

void Performance::sayOnArrival(std::string deed)
{
    int since = state().frame + 1;
    if (!m_lines.empty() && m_lines.back().deed == kWalkOn) {
        since = m_lines.back().frame;
        m_lines.pop_back();
    }
    if (!deed.empty())
        m_lines.push_back({since, std::move(deed)});
}

bool Performance::fail(std::string why)
{
    m_mishap = m_mishap.empty() ? std::move(why) : m_mishap;
    return false;
}

bool Performance::run(int frames)
{
    constexpr int kLongestProof = 60 * 60 * kFramesPerSecond;
    for (; frames > 0 && m_mishap.empty(); --frames) {
        const auto steps = std::span<const Step>(m_steps).subspan(std::exchange(m_stepsRun, m_steps.size()));
        const std::span<const Event> events = m_simulation.step(steps);
        m_frame.emplace(m_simulation.query());
        for (const Event& event : events) {
            if (event.kind == EventKind::Died && event.who == m_player && event.by != kNone)
                fail("the player was killed by " + m_world->nameOf(event.by));
        }
        if (onFrame)
            onFrame(events);
        if (state().frame >= kLongestProof || m_progress.isCancelled())
            fail("it would take over an hour");
    }
    return m_mishap.empty();
}

void Performance::goBackTo(const Bookmark& bookmark)
{
    m_simulation.state() = bookmark.state;
    m_frame.emplace(m_simulation.query());
    m_steps = bookmark.steps;
    m_stepsRun =
        static_cast<std::size_t>(std::ranges::upper_bound(m_steps, state().frame, {}, &Step::frame) - m_steps.begin());
    m_lines = bookmark.lines;
    m_mishap.clear();
}

void Performance::Replay::expectAtTheEnd(const std::string& who, const Json& fields)
{
    scenario.expect.push_back({.who = who, .frame = last.frame, .fields = JsonObject::from(fields)});
}

void Performance::Replay::expectNever(EventKind kind, const std::string& who, const Json& fields)
{
    scenario.expect.push_back(
        {.event = std::string(nameOf(kind)), .who = who, .never = true, .fields = JsonObject::from(fields)});
}

Performance::Replay Performance::replay() const
{
    constexpr int kFramesBetweenFootsteps = 6;
    Replay replay{.scenario = {.frames = state().frame + 1, .variant = m_world->layout.variant}, .proof = {m_lines}};
    replay.scenario.steps.assign(m_steps.begin(), m_steps.begin() + static_cast<std::ptrdiff_t>(m_stepsRun));
    Array<Proof::Line>& lines = replay.proof.lines;
    Array<Array<std::string>> outcomes(lines.size());
    Simulation simulation(m_world, replay.scenario.seed);
    const StepSchedule schedule(replay.scenario.steps);
    int line = 0;
    bool hasRespawned = false;
    int lastLeap = kNone;
    std::set<std::pair<EventKind, EntityId>> expected;
    for (int frame = 0; frame < replay.scenario.frames; ++frame) {
        while (line + 1 < lines.count() && lines[line + 1].frame <= frame)
            ++line;
        for (const Event& event : simulation.step(schedule.at(frame))) {
            replay.events.push_back(event);
            hasRespawned = hasRespawned || event.kind == EventKind::Respawned;
            if (std::string words = outcomeInWords(*m_world, event); !words.empty() && !lines.empty())
                outcomes[line].push_back(std::move(words));
            if (event.kind == EventKind::Fired || event.kind == EventKind::DoorOpened
                || event.kind == EventKind::DoorShut)
                expected.emplace(event.kind, event.who);
        }
        const Body& player = simulation.state().bodies[simulation.state().entities[m_player].body];
        const Position position = m_world->level->toWorld(player.position);
        if (!lines.empty())
            lines[line].position = position;
        const int leap = simulation.state().mindOf(player).course.leap;
        if (std::exchange(lastLeap, leap) != leap && leap != kNone && !lines.empty()
            && !lines[line].deed.starts_with("Take "))
            outcomes[line].push_back(fmt::format(
                "the player {}s at {}", nameOf(m_world->leapOf(player.type, leap)->kind), placeInWords(position)));
        Array<Proof::Footstep>& route = replay.proof.route;
        if (frame % kFramesBetweenFootsteps == 0 && (route.empty() || route.back().position != position))
            route.push_back({frame, position, player.crouching, std::exchange(hasRespawned, false)});
    }
    for (int i = 0; i < lines.count(); ++i)
        lines[i].outcome = listInWords(outcomes[i]);
    replay.last = simulation.state();
    for (const auto& [kind, who] : expected)
        replay.scenario.expect.push_back({.event = std::string(nameOf(kind)), .who = m_world->nameOf(who)});
    const Position end = m_world->level->toWorld(player().position);
    replay.expectAtTheEnd(m_world->nameOf(m_player), {{"position", {end.x, end.y, end.z}}});
    return replay;
}

} // namespace garrison
