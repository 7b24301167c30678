#pragma once

#include "core/ai/Frame.h"
#include "core/analysis/proofs/Proof.h"
#include "core/base/Progress.h"

namespace garrison {

/// A run that is played step by step, to become a proof. It can be taken back to an earlier frame.
class Performance {
public:
    struct Bookmark {
        State state;
        std::vector<Step> steps;
        Array<Proof::Line> lines;
    };
    /// The scenario, played again from its start by a simulation that has seen nothing else.
    struct Replay {
        Scenario scenario;
        Proof proof;
        Array<Event> events;
        State last = State();

        /// The scenario expects what fires, opens and shuts, and where the player ends. These add to that, so that it
        /// fails once the level is mended.
        void expectAtTheEnd(const std::string& who, const Json& fields);
        void expectNever(EventKind kind, const std::string& who, const Json& fields);
    };

    Performance(std::shared_ptr<const World> world, EntityId player, const Progress& progress);

    const World& world() const { return *m_world; }
    const State& state() const { return m_simulation.state(); }
    /// It lasts until the next frame runs.
    const Frame& frame() const { return *m_frame; }
    /// Living or not.
    const Body& player() const { return state().bodies[state().entities[m_player].body]; }

    /// For the next frame. With no `who`, it is the player's.
    void give(Step step);
    void walkTo(Vec3 spot);
    bool isWalking() const;
    /// Begins the next line of the proof.
    void say(std::string deed);
    /// Takes back a line that was begun in this frame, if there is one.
    std::string unsay();
    /// The same as say(), but if the last line is kWalkOn, that was the way to this deed. An empty deed is none.
    void sayOnArrival(std::string deed);
    static constexpr std::string_view kWalkOn = "Walk on";
    /// Runs frames, and gives whether all is still well.
    bool run(int frames = 1);

    /// Called after each frame. It may give steps, or fail.
    std::function<void(std::span<const Event>)> onFrame;
    /// Why it could not go on, as in "the player was killed by archer". The first one stays.
    const std::string& mishap() const { return m_mishap; }
    /// Gives false.
    bool fail(std::string why);

    Bookmark mark() const { return {state(), m_steps, m_lines}; }
    /// It forgets any mishap.
    void goBackTo(const Bookmark& bookmark);
    Replay replay() const;

private:
    std::shared_ptr<const World> m_world;
    EntityId m_player;
    const Progress& m_progress;
    Simulation m_simulation;
    std::optional<Frame> m_frame;
    std::vector<Step> m_steps;
    std::size_t m_stepsRun = 0;
    Array<Proof::Line> m_lines;
    std::string m_mishap;
};

} // namespace garrison
