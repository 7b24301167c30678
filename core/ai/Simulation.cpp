#include "core/ai/Simulation.h"

#include "core/ai/combat/Abilities.h"
#include "core/ai/combat/Projectiles.h"
#include "core/ai/combat/Turns.h"
#include "core/ai/inputs/Inputs.h"
#include "core/ai/movement/Crowd.h"
#include "core/ai/movement/Movement.h"
#include "core/ai/senses/Senses.h"
#include "core/ai/senses/Threats.h"
#include "core/ai/shared/Bodies.h"
#include "core/ai/spawning/SpawnQueue.h"
#include "core/ai/thinking/Alerts.h"
#include "core/ai/thinking/Significance.h"
#include "core/ai/thinking/Thinking.h"
#include "core/ai/triggers/Actors.h"

namespace garrison {

std::span<const std::string_view> choicesOf(System)
{
    static constexpr std::string_view kNames[] = {"inputs",   "triggers",  "spawn_queue", "significance",
                                                  "thinking", "abilities", "movement",    "end"};
    return kNames;
}

Workspace::Workspace(const World& world)
    : structures(world)
    , crowd(std::make_unique<Crowd>())
    , senses(std::make_unique<Senses>(Senses{halfCircleOf(world.settings().reachPoints)}))
    , turns(std::make_unique<Turns>())
    , flights(std::make_unique<Flights>())
{
}

Workspace::~Workspace() = default;

Simulation::Simulation(std::shared_ptr<const World> world, int seed)
    : m_world(std::move(world))
    , m_state(State::initial(*m_world, seed))
    , m_workspace(std::make_unique<Workspace>(*m_world))
{
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

std::span<const Event> Simulation::step(std::span<const Step> inputs, const Hooks& hooks)
{
    const Frame frame{*m_world, m_state, *m_workspace, hooks};
    const auto begin = [&](System system) {
        settleStructures(frame);
        sweepThreats(frame);
        m_workspace->targets.forget();
        m_workspace->claims.forget();
        if (hooks.onSystem)
            hooks.onSystem(system);
    };
    m_workspace->events.clear();
    m_workspace->sharedGoals.clear();
    m_workspace->roused.clear();
    m_workspace->counts = {};
    m_workspace->structures.follow(m_state);
    // Frame 0 finds out which ground the players stand on.
    m_workspace->structuresChanged = ++m_state.frame == 0;

    begin(System::Inputs);
    applyInputs(frame, inputs);
    begin(System::Triggers);
    fireTriggers(frame);
    begin(System::SpawnQueue);
    serveSpawnQueue(frame);
    begin(System::Significance);
    rateSignificance(frame);
    begin(System::Thinking);
    think(frame);
    soundAlarms(frame);
    begin(System::Abilities);
    runAbilities(frame);
    flyProjectiles(frame);
    soundAlarms(frame);
    begin(System::Movement);
    moveCharacters(frame);
    begin(System::End);
    assert(m_workspace->chains.empty() && m_workspace->cause == Cause());

    m_workspace->rayAnswers.clear();
    m_counts = m_workspace->counts;
    return m_workspace->events;
}

Frame Simulation::query()
{
    static const Hooks kNoHooks;
    m_workspace->structures.follow(m_state);
    m_workspace->targets.forget();
    m_workspace->claims.forget();
    m_workspace->counts = {};
    return {*m_world, m_state, *m_workspace, kNoHooks};
}

StepSchedule::StepSchedule(std::vector<Step> steps)
    : m_steps(std::move(steps))
{
    std::ranges::stable_sort(m_steps, {}, &Step::frame);
}

std::span<const Step> StepSchedule::at(int frame) const
{
    return std::ranges::equal_range(m_steps, frame, {}, &Step::frame);
}

} // namespace garrison
