#pragma once

#include "core/ai/Frame.h"
#include "core/replay/History.h"
#include "core/replay/Keyframes.h"
#include "core/replay/Script.h"

namespace garrison {

/// The latest of each record that some past frames left of one character.
struct Retrace {
    int lastFrame = 0;
    std::optional<ThinkRecord> think;
    std::optional<MarkupRanking> markup;
    std::optional<OutcomeRecord> miss;
    std::optional<NoiseRecord> noise;
    Array<HitRecord> hits;
    const MovePlan* moveBefore = nullptr; ///< The one that it was making as the last frame began.
};

/// A run that can be looked at in any frame, in any order.
///
/// One simulation records ahead. Another is the present: it goes back to a keyframe and replays the scenario's steps,
/// tracing the last frames on the way, so that every enemy's latest think is known wherever it stops.
class Timeline {
public:
    /// Starts before the scenario's first frame. It runs past the scenario's `frames` if asked, without the later
    /// steps.
    Timeline(std::shared_ptr<const World> world, Scenario scenario, KeyframeLimits limits = {});
    /// The run with `frame` as its present, to be explained there and moved no more. Its history is Recall::Brief.
    static Timeline endingAt(std::shared_ptr<const World> world, Scenario scenario, int frame);
    /// The same run, which can then be rewritten without this one changing.
    std::unique_ptr<Timeline> fork() const;

    /// It knows all that the recorded frames add. Recording or seeking may move it, and what it holds, in memory.
    const World& world() const { return m_present.world(); }
    const std::shared_ptr<const World>& sharedWorld() const { return m_present.sharedWorld(); }
    const Scenario& scenario() const { return m_script.scenario(); }
    const Script& script() const { return m_script; }
    const History& history() const { return m_history; }
    const Keyframes& keyframes() const { return m_keyframes; }
    /// Usually 0, but a game may begin to record later.
    int firstFrame() const { return m_history.firstFrame(); }
    /// The first frame, of those run so far, that went otherwise than in the game that recorded it.
    std::optional<int> partsAt() const { return m_partsAt; }
    /// Of the recording.
    std::size_t byteSize() const { return m_history.byteSize() + m_keyframes.byteSize(); }

    /// Runs the frame after the last recorded one. The present stays where it is.
    void recordNext();
    /// Makes the state after `frame` the present, recording up to it if need be.
    void seek(int frame);
    /// Takes other inputs, and forgets the run from the first frame that they change. If the present was in that
    /// part, it moves to just before it.
    void rewrite(Scenario scenario);
    /// Forgets about the older half of the run, which must not hold the present.
    void forgetOlderHalf();

    int frame() const { return m_present.state().frame; }
    const State& state() const { return m_present.state(); }
    /// The present, for the deciding functions. It lasts until the next seek.
    Frame query() { return m_present.query(); }
    /// All the events of a recorded frame. They last until the run is recorded further or rewritten.
    std::span<const Event> eventsIn(int frame);
    /// A living enemy's latest think. Null if it has had none, or has slept since.
    const ThinkRecord* thinkOf(EntityId placer) const;
    /// The scores from which a living enemy last chose its markup, however long ago. Null if it uses none.
    const MarkupRanking* markupChoiceOf(EntityId placer);
    /// Runs recorded frames again on the side, both included, for what is older than the present's trace. The answer
    /// lasts until the next seek.
    const Retrace& retrace(EntityId character, int first, int last);
    /// The same from the frame in which an enemy took a move, which must be over by now, to the one in which it ended.
    const Retrace& retraceMove(EntityId placer, int takenAt) { return retrace(placer, takenAt, kNever); }

private:
    Timeline(Script script, KeyframeLimits limits);

    int tracedFrames() const { return 2 * world().settings().thinkFrames; }
    void replayFrom(const State& keyframe, int frame);
    void runPresentTo(int frame);
    /// The third simulation, at the last keyframe before `frame`.
    Simulation& asideBefore(int frame);

    Script m_script;
    Simulation m_recorder;
    Simulation m_present;
    std::optional<Simulation> m_aside; ///< For running past frames again. It is kept for its caches.
    Trace m_trace;
    std::map<std::tuple<EntityId, int, int>, Retrace> m_retraces;
    std::map<int, std::vector<Event>> m_eventsRunAgain; ///< By frame, for a brief history.
    History m_history;
    Keyframes m_keyframes;
    std::optional<int> m_partsAt;
};

} // namespace garrison
