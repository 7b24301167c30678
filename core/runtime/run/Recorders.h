#pragma once

#include "core/runtime/run/RunWriter.h"

#include <deque>
#include <optional>

namespace garrison {

/// The runs that one game is writing: to a file, to the editor, and in memory.
class Recorders {
public:
    using Sink = std::function<void(std::string_view bytes)>;
    enum class Stream { File, Link };

    /// An empty sink ends the stream. Any other starts a run from the present frame.
    void connect(Stream stream, Sink sink, const Simulation& simulation);
    /// Keeps at least so many of the latest frames, and up to half a minute more.
    void keep(int frames, const Simulation& simulation);
    /// False if nothing is being kept.
    bool writeKept(const Sink& sink, const Simulation& simulation);

    // What the game has just done.

    void stepped(const Simulation& simulation, const Inputs& inputs);
    void saved(int frame, std::uint64_t hash);
    /// Going back to a state that was saved in this section costs a few bytes, so rollback can be recorded.
    void restored(const Simulation& simulation, std::uint64_t hash);
    void changedLevel() { m_signature.reset(); }
    void jumped(const Simulation& simulation);

private:
    struct Outlet {
        Sink sink;
        RunWriter writer;
        int firstFrame = 0; ///< Of its section.
    };
    /// A place from which the kept run can be written out.
    struct Segment {
        int firstFrame = 0;
        int frames = 0;
        std::string opening; ///< As a record. The segments after the first do not need theirs.
        std::string records;
    };

    bool isAnyOn() const;
    Opening openingOf(const Simulation& simulation);
    void begin(Outlet& outlet, const Opening& opening);
    void openSegment(const Opening& opening);
    void rewindKept(const Simulation& simulation);
    void pour();

    std::array<Outlet, 2> m_outlets;
    std::optional<Signature> m_signature;
    Array<std::pair<int, std::uint64_t>> m_saves; ///< The frames and hashes of the latest, oldest first.

    int m_keptFrames = 0;
    Outlet m_kept;
    std::deque<Segment> m_segments;
};

} // namespace garrison
