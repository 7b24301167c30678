#pragma once

#include "core/ai/Event.h"
#include "core/ai/State.h"

namespace garrison {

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

/// One run of a world. One thread at a time may use it; several may share the world.
class Simulation {
public:
    explicit Simulation(std::shared_ptr<const World> world, int seed = 1);
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    const World& world() const { return *m_world; }
    const std::shared_ptr<const World>& sharedWorld() const { return m_world; }

    /// Assign a copy taken earlier to go back to it. Nothing else needs to be told.
    State& state() { return m_state; }
    const State& state() const { return m_state; }

    /// Runs the next frame with these inputs, whatever their `frame`, and gives its events, which last until the next
    /// call. A step that names nothing, or something that it cannot apply to, is ignored: see checkStep().
    std::span<const Event> step(std::span<const Step> inputs = {}, const Hooks& hooks = {});
    const FrameCounts& counts() const { return m_counts; }

    /// The present state with its navmeshes and walls in place, for the deciding functions to be asked between frames.
    /// Take a new one after changing the state from outside.
    Frame query();

private:
    std::shared_ptr<const World> m_world;
    State m_state;
    FrameCounts m_counts;
    std::unique_ptr<Workspace> m_workspace;
};

/// Fails if the step names an entity that does not exist or is of the wrong kind.
Result<> checkStep(const World& world, const Step& step);

/// A scenario's steps, by frame.
class StepSchedule {
public:
    explicit StepSchedule(std::vector<Step> steps = {});

    std::span<const Step> at(int frame) const;

private:
    std::vector<Step> m_steps;
};

} // namespace garrison
