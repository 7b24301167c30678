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
#include "core/ai/world/Roster.h"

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
    : m_authored(std::move(world))
    , m_world(m_authored.get())
    , m_state(State::initial(*m_world, seed))
    , m_workspace(std::make_unique<Workspace>(*m_world))
{
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

static const Hooks& noHooks()
{
    static const Hooks none;
    return none;
}

void Simulation::makeRoster()
{
    if (m_roster)
        return;
    m_roster = std::make_unique<Roster>(*m_authored);
    m_world = &m_roster->world();
    m_workspace = std::make_unique<Workspace>(*m_world);
    m_workspace->roster = m_roster.get();
}

Frame Simulation::fitWorld()
{
    if (!m_state.additions.empty())
        makeRoster();
    if (m_roster) {
        m_roster->follow(m_state);
    } else {
        // It may have come with another simulation's padding.
        m_state.entities.setCount(m_state.entitiesInUse);
        m_state.obstacles.setCount(m_state.obstaclesInUse);
    }
    return {*m_world, m_state, *m_workspace, noHooks()};
}

void Simulation::followState()
{
    fitWorld();
    m_workspace->structures.follow(m_state);
    m_workspace->targets.forget();
    m_workspace->claims.forget();
    m_workspace->counts = {};
}

void Simulation::prepareToAdd(const Simulation* prepared)
{
    makeRoster();
    m_roster->prepareAgents(prepared ? prepared->world().foundLeaps : std::span<const FoundLeaps>());
    followState();
}

void Simulation::meet(State& other)
{
    if (other.additions.count() > 0) {
        makeRoster();
        m_roster->follow(other);
    }
    followState();
}

static void beginSystem(const Frame& frame, System system)
{
    settleStructures(frame);
    sweepThreats(frame);
    frame.workspace.targets.forget();
    frame.workspace.claims.forget();
    if (frame.hooks.onSystem)
        frame.hooks.onSystem(system);
}

void Simulation::openFrame()
{
    followState();
    m_workspace->events.clear();
    m_workspace->sharedGoals.clear();
    m_workspace->roused.clear();
    m_workspace->targetsChanged = false;
    // Frame 0 finds out which ground the players stand on.
    m_workspace->structuresChanged = ++m_state.frame == 0;
    settleStructures({*m_world, m_state, *m_workspace, noHooks()});
}

Idle Simulation::tryInput(const Step& step)
{
    assert(step.kind != StepKind::Add || m_roster);
    return applyInput({*m_world, m_state, *m_workspace, noHooks()}, step);
}

Idle Simulation::tryInput(const Pose& pose)
{
    return applyInput({*m_world, m_state, *m_workspace, noHooks()}, pose);
}

std::span<const Event> Simulation::step(const Inputs& inputs, const Hooks& hooks)
{
    if (std::ranges::count(inputs.steps, StepKind::Add, &Step::kind) > 0)
        makeRoster();
    openFrame();
    const Frame frame{*m_world, m_state, *m_workspace, hooks};
    const auto begin = [&](System system) { beginSystem(frame, system); };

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
    followState();
    return {*m_world, m_state, *m_workspace, noHooks()};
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
