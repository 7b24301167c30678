#pragma once

#include "core/ai/Frame.h"
#include "core/runtime/session/GameRays.h"
#include "core/runtime/session/InputQueue.h"

namespace garrison {

/// A simulation as a game drives it: inputs wait in a queue, and the game may answer rays. Both libraries rest on it.
class Session {
public:
    explicit Session(const std::shared_ptr<const World>& world);

    /// These fit each other.
    const World& world() const { return m_simulation.world(); }
    const State& state() const { return m_simulation.state(); }
    const std::shared_ptr<const World>& sharedWorld() const { return m_simulation.sharedWorld(); }
    const Simulation& simulation() const { return m_simulation; }
    Frame query() { return m_simulation.query(); }
    /// Does now what would make the first `add` slow.
    void prepareToAdd();

    /// Goes back to before frame 0.
    void restart(int seed, const Scenario* scenario = nullptr);
    /// The scenario's steps come before the game's own in each frame. The inputs that wait are dropped.
    void script(const Scenario* scenario);
    /// Takes a save, or changes nothing. The inputs that wait are dropped.
    Result<> restore(std::span<const std::byte> save, std::uint64_t fingerprint);
    /// The same for progress.
    Result<> resume(std::string_view progress);
    /// Goes on from where a session of another export of the level stands, with the inputs that wait there.
    void succeed(const Session& old);

    /// A step must have passed checkStep().
    template <typename Input>
    void queue(const Input& input)
    {
        m_queue.push(input);
    }
    /// Queues it only if it can have an effect once those before it have run. The step must have passed checkStep() on
    /// ahead().world().
    Idle offer(const Step& step);
    Idle offer(const Pose& pose);
    /// The state that the steps offered so far lead to, but not the poses.
    const Simulation& ahead();
    Inputs waiting() const { return m_queue.inputs(); }

    void answerRaysWith(GameRays::Answer answer) { m_answer = std::move(answer); }
    /// False if the game's answer abandoned the frame, whose inputs then still wait.
    bool step();
    /// Of the last frame that ran. They last until the next.
    std::span<const Event> events() const { return m_events; }
    /// All that a replay of that frame needs, the game's answers to rays included.
    Inputs taken() const { return m_taken.inputs(); }

private:
    void openQueue();
    void rehearse();
    void rehearsePosesFor(const Step& step);

    Simulation m_simulation;
    StepSchedule m_scripted = StepSchedule();
    InputQueue m_queue;
    InputQueue m_taken;
    Array<Event> m_events;
    GameRays::Answer m_answer;
    GameRays m_rays;
    State m_spare;

    /// Inputs are judged by trying them here first, so that no rule is written a second time.
    Simulation m_rehearsal;
    bool m_isRehearsing = false;
    std::size_t m_rehearsedSteps = 0;
    ById<EntityId, std::size_t> m_latestPose; ///< Its place in the queue, if the pose there is its own and unrehearsed.
};

} // namespace garrison
