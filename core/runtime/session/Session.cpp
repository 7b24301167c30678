#include "core/runtime/session/Session.h"

#include "core/ai/Saves.h"
#include <utility>

namespace garrison {

Session::Session(const std::shared_ptr<const World>& world)
    : m_simulation(world)
    , m_rehearsal(world)
{
}

void Session::prepareToAdd()
{
    m_simulation.prepareToAdd();
    m_rehearsal.prepareToAdd(&m_simulation);
}

void Session::openQueue()
{
    m_queue.clear();
    m_isRehearsing = false;
    for (const Step& step : m_scripted.at(state().frame + 1))
        m_queue.push(step);
}

void Session::restart(int seed, const Scenario* scenario)
{
    m_simulation.state() = State::initial(*sharedWorld(), seed);
    m_simulation.query();
    m_events.clear();
    // The editor has warned of progress that is damaged.
    if (scenario && !scenario->progress.isEmpty())
        static_cast<void>(loadProgress(m_simulation, scenario->progress.text));
    script(scenario);
}

void Session::script(const Scenario* scenario)
{
    m_scripted = StepSchedule(scenario ? scenario->steps : std::vector<Step>());
    openQueue();
}

Result<> Session::restore(std::span<const std::byte> save, std::uint64_t fingerprint)
{
    return restoreSave(m_simulation, save, fingerprint, m_spare).map([this] {
        m_events.clear();
        openQueue();
    });
}

Result<> Session::resume(std::string_view progress)
{
    return loadProgress(m_simulation, progress).map([this] {
        m_events.clear();
        openQueue();
    });
}

void Session::succeed(const Session& old)
{
    m_scripted = old.m_scripted;
    m_answer = old.m_answer;
    [[maybe_unused]] const Result<> resumed = resume(progressOf(old.world(), old.state()));
    assert(resumed);
    m_queue.clear();
    // A pose may be of something that a step before it adds.
    const World& names = old.m_isRehearsing ? old.m_rehearsal.world() : old.world();
    old.waiting().forEach([&]<typename Input>(const Input& input) {
        if constexpr (std::is_same_v<Input, Pose>)
            m_queue.push(input.toStep(names.nameOf(input.who)));
        else
            m_queue.push(input);
    });
}

/// Brings the rehearsal up to the last step in the queue.
void Session::rehearse()
{
    if (!std::exchange(m_isRehearsing, true)) {
        m_rehearsal.state() = state();
        m_rehearsal.openFrame();
        m_rehearsedSteps = 0;
    }
    for (const std::span<const Step> steps = m_queue.inputs().steps; m_rehearsedSteps < steps.size();
         ++m_rehearsedSteps) {
        if (checkStep(m_rehearsal.world(), steps[m_rehearsedSteps]))
            m_rehearsal.tryInput(steps[m_rehearsedSteps]);
    }
}

/// Rehearsing a whole crowd's poses would double their cost. Only an attack depends on those whom it does not name.
void Session::rehearsePosesFor(const Step& step)
{
    const std::span<const Pose> poses = m_queue.inputs().poses;
    const auto rehearsePoseOf = [&](EntityId who) {
        const std::size_t latest = m_latestPose.has(who) ? std::exchange(m_latestPose[who], SIZE_MAX) : poses.size();
        if (latest < poses.size() && poses[latest].who == who)
            m_rehearsal.tryInput(poses[latest]);
    };
    for (const std::string* name : {&step.who, &step.by, &step.target})
        rehearsePoseOf(m_rehearsal.world().find(*name));
    for (const Pose& pose :
         step.kind == StepKind::Attack || step.kind == StepKind::Ability ? poses : std::span<const Pose>())
        rehearsePoseOf(pose.who);
}

const Simulation& Session::ahead()
{
    const std::size_t steps = m_queue.inputs().steps.size();
    if (steps == 0)
        return m_simulation;
    if (!m_isRehearsing || m_rehearsedSteps < steps)
        rehearse();
    return m_rehearsal;
}

Idle Session::offer(const Step& step)
{
    rehearse();
    rehearsePosesFor(step);
    const Idle why = m_rehearsal.tryInput(step);
    if (why.empty()) {
        m_queue.push(step);
        ++m_rehearsedSteps;
    }
    return why;
}

Idle Session::offer(const Pose& pose)
{
    const Idle why = whyNotPosed(ahead().state(), pose.who);
    if (!why.empty())
        return why;
    if (!m_latestPose.has(pose.who))
        m_latestPose.setCount(pose.who.index() + 1);
    m_latestPose[pose.who] = m_queue.inputs().poses.size();
    m_queue.push(pose);
    return {};
}

bool Session::step()
{
    const auto events =
        m_answer ? m_rays.step(m_simulation, m_queue.inputs(), m_answer) : m_simulation.step(m_queue.inputs());
    if (!events)
        return false;
    m_events.assign(events->begin(), events->end());
    if (m_answer)
        m_rays.forEachDifference([this](const Step& step) { m_queue.push(step); });
    std::swap(m_queue, m_taken);
    openQueue();
    return true;
}

} // namespace garrison
