#pragma once

#include "core/ai/Simulation.h"
#include "core/replay/Deeds.h"
#include "core/runtime/run/Signature.h"

#include <optional>

namespace garrison {

inline constexpr std::size_t kSystemCount = static_cast<std::size_t>(System::End);
using SystemTimes = std::array<float, kSystemCount>; ///< milliseconds

/// What is kept of every frame.
struct FrameSample {
    /// Of what a designer could see. Unlike State::hash(), it compares the runs of two different layouts.
    std::uint64_t digest = 0;
    int live = 0;
    int queued = 0;
    EntityId stuck; ///< An enemy that got stuck in this frame.
    FrameCounts counts;
    float spawnCostMs = 0; ///< What the game would spend on this frame's spawns.
    SystemTimes times{};

    float totalMs() const;
};

/// One character's past, as its changes.
struct Track {
    /// From `frame` until the next.
    struct Stretch {
        int frame = 0;
        EntityId target;
        bool alive = false;
        bool stuck = false;
    };
    /// The entries of one frame are the whole table. An empty table is one entry with no target.
    struct ThreatEntry {
        int frame = 0;
        EntityId target;
        float threat = 0;
    };

    Array<Stretch> stretches;
    Array<ThreatEntry> threats;
    Deeds deeds;
};

/// How much of a run's past is kept.
enum class Recall {
    Whole,
    /// What explain() needs of the last frame, in memory that does not grow with the run. There are no samples or
    /// tracks, and of the events only each entity's latest of each kind is sure to be there.
    Brief,
};

/// All that is known of a run without playing it again, from firstFrame() to lastFrame().
class History {
public:
    explicit History(const World& world, int firstFrame = 0, Recall recall = Recall::Whole);

    void append(const World& world, const State& state, std::span<const Event> events, const FrameCounts& counts,
                const SystemTimes& times);
    void forgetAfter(int frame);
    /// Makes that the first frame.
    void forgetBefore(int frame);

    Recall recall() const { return m_recall; }
    int firstFrame() const { return m_firstFrame; }
    int lastFrame() const { return m_lastFrame; }
    /// From the first frame.
    const Array<FrameSample>& samples() const { return m_samples; }
    const FrameSample& sampleOf(int frame) const { return m_samples[frame - m_firstFrame]; }
    const Array<Event>& events() const { return m_events; }
    /// Both frames are included.
    std::span<const Event> eventsBetween(int first, int last) const;
    /// The latest event of this kind and subject, up to and including `frame`. Null if there is none.
    const Event* latest(EventKind kind, EntityId who, int frame) const;
    /// Empty for what has never been a living character.
    const Track& trackOf(EntityId entity) const;
    std::size_t byteSize() const;

private:
    void meet(const World& world);
    void keepLatestOf(std::span<const Event> events);
    void extendTracks(const World& world, const State& state, FrameSample& sample);
    std::uint64_t digestOf(const World& world, const State& state, std::span<const Event> events);

    Recall m_recall;
    int m_firstFrame;
    int m_lastFrame;
    Likeness m_likeness;
    Array<EntityId> m_characters;
    Array<FrameSample> m_samples;
    Array<Event> m_events;
    ById<EntityId, Track> m_tracks;
};

/// The first frame, of those that both have run, in which a designer could tell two runs apart.
std::optional<int> firstDifference(const History& a, const History& b);

} // namespace garrison
