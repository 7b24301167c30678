#pragma once

#include "core/ai/Event.h"
#include "core/ai/Pose.h"
#include "core/ai/State.h"

namespace garrison {

class Roster;
struct Frame;
struct Trace;
struct Workspace;

/// The parts of a frame, in the order in which they run.
enum class System { Inputs, Triggers, SpawnQueue, Significance, Thinking, Abilities, Movement, End };
std::span<const std::string_view> choicesOf(System);

/// Ways to watch or help a frame. All are optional.
struct Hooks {
    Trace* trace = nullptr;
    /// Called as each system starts, and with End after the last. The core itself reads no clock.
    std::function<void(System)> onSystem;
    /// Answers batches of rays in place of the level's triangles: 1 for blocked. Doors and destructibles are still the
    /// core's to test. A frame's rays are numbered in the order asked, from 0, which is how a `ray` step names one.
    std::function<void(std::span<const Ray> rays, std::span<std::uint8_t> blocked)> answerRays;
};

/// How much work the last frame did.
struct FrameCounts {
    int thinks = 0;
    int rays = 0;
    int paths = 0;
};

/// Why an input could have no effect, in words that last for ever. Empty if it could have one.
using Idle = std::string_view;

/// One run of a world. One thread at a time may use it; several may share the world.
class Simulation {
public:
    explicit Simulation(std::shared_ptr<const World> world, int seed = 1);
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// With the entities that steps have added, and maybe some that are absent from the state. An `add` may move all
    /// that it holds in memory.
    const World& world() const { return *m_world; }
    /// The layout's own, without those.
    const std::shared_ptr<const World>& sharedWorld() const { return m_authored; }
    /// Does now the slow part of the first `add`, or takes it from a simulation of this world that has.
    void prepareToAdd(const Simulation* prepared = nullptr);
    /// Has world() know of what another state of this run has added, so that it can name that state's events.
    void meet(State& other);

    /// Assign a copy taken earlier to go back to it. world() fits it again after the next step() or query().
    State& state() { return m_state; }
    const State& state() const { return m_state; }

    /// Runs the next frame with these inputs, whatever their `frame`, and gives its events, which last until the next
    /// call. A step that names nothing, or something that it cannot apply to, is ignored: see checkStep().
    std::span<const Event> step(std::span<const Step> inputs = {}, const Hooks& hooks = {})
    {
        return step(Inputs{inputs, {}}, hooks);
    }
    std::span<const Event> step(const Inputs& inputs, const Hooks& hooks = {});
    const FrameCounts& counts() const { return m_counts; }

    /// The present state with its navmeshes and walls in place, for the deciding functions to be asked between frames.
    /// Take a new one after changing the state from outside.
    Frame query();
    /// The first half of that, which reads only the state's additions. Its navmeshes must not be asked.
    Frame fitWorld();

    /// Begins the next frame only to try inputs in it, one by one. The state must be assigned before it runs again.
    void openFrame();
    /// The step must have passed checkStep().
    Idle tryInput(const Step& step);
    Idle tryInput(const Pose& pose);

private:
    void makeRoster();
    void followState();

    std::shared_ptr<const World> m_authored;
    std::unique_ptr<Roster> m_roster; ///< Null until something is added.
    const World* m_world;
    State m_state;
    FrameCounts m_counts;
    std::unique_ptr<Workspace> m_workspace;
};

/// Fails if the step names an entity that does not exist or is of the wrong kind, or adds what cannot be added. What
/// the `earlier` steps add counts as existing.
Result<> checkStep(const World& world, const Step& step, std::span<const Step> earlier = {});
Idle whyNotPosed(const State& state, EntityId who);

/// A scenario's steps, by frame.
class StepSchedule {
public:
    explicit StepSchedule(std::vector<Step> steps = {});

    std::span<const Step> at(int frame) const;

private:
    std::vector<Step> m_steps;
};

} // namespace garrison
