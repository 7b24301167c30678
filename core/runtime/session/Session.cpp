#include "core/runtime/session/Session.h"

#include "core/ai/Saves.h"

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
    m_spare = State::initial(*sharedWorld(), seed);
    exchange(m_spare);
    script(scenario);
}

void Session::script(const Scenario* scenario)
{
    m_scripted = StepSchedule(scenario ? scenario->steps : std::vector<Step>());
    openQueue();
}

void Session::exchange(State& state)
{
    std::swap(m_simulation.state(), state);
    m_simulation.query();
    m_events.clear();
    openQueue();
}

Result<> Session::restore(std::span<const std::byte> save, std::uint64_t fingerprint)
{
    return readSave(save, fingerprint, m_spare).map([this] { exchange(m_spare); });
}

/// Brings the rehearsal up to the end of the queue.
void Session::rehearse()
{
    if (!std::exchange(m_isRehearsing, true)) {
        m_rehearsal.state() = state();
        m_rehearsal.openFrame();
        m_rehearsedSteps = m_rehearsedPoses = 0;
    }
    const Inputs all = m_queue.inputs();
    while (m_rehearsedPoses < all.poses.size() || m_rehearsedSteps < all.steps.size()) {
        if (m_rehearsedPoses < all.poses.size()
            && static_cast<std::size_t>(all.poses[m_rehearsedPoses].after) <= m_rehearsedSteps)
            m_rehearsal.tryInput(all.poses[m_rehearsedPoses++]);
        else if (const Step& step = all.steps[m_rehearsedSteps++]; checkStep(m_rehearsal.world(), step))
            m_rehearsal.tryInput(step);
    }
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
    if (why.empty())
        m_queue.push(pose);
    return why;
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
