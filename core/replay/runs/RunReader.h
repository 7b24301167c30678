#pragma once

#include "core/replay/runs/Recording.h"
#include "core/runtime/run/FrameCodec.h"
#include "core/runtime/run/Framing.h"

#include <deque>

namespace garrison {

/// Reads a run as it arrives, and trusts none of it. What came before a fault stays.
class RunReader {
public:
    static constexpr int kMostSections = 10'000;

    /// Fails, for good, at the first fault. A record that is not whole yet waits.
    Result<> feed(std::string_view bytes);

    /// Counts those that were forgotten too.
    int sectionCount() const { return m_forgotten + static_cast<int>(m_sections.size()); }
    /// As it is now, from 0. Null if it has been forgotten.
    std::shared_ptr<const Recording> section(int index) const;
    /// Keeps only so many of the latest, and at least one.
    void forgetAllBut(int sections);

private:
    Result<> take(RunRecord sort, std::string_view body);
    Result<> takeFrame(bool isKey, std::string_view body);
    Result<> takeCheck(std::string_view body);
    void closeReel();
    int endFrame() const;

    std::string m_header;
    Unframer m_unframer;
    std::deque<Recording> m_sections;
    int m_forgotten = 0;
    std::optional<Reel> m_reel; ///< The one that is growing. It is not in its section yet.
    std::deque<std::string> m_frames; ///< Its frames again, since the decoder keeps views of them.
    std::uint64_t m_checksum = 0;
    std::uint64_t m_serial = 0;
    FrameDecoder m_decoder;
    InputQueue m_inputs;
};

bool isRunFile(std::string_view path);

struct RunFile {
    std::vector<std::shared_ptr<const Recording>> sections; ///< Those that have frames, or else the last.
    std::string damage; ///< Why it ends early, if it was not merely cut short.

    /// The last of the sections that have that frame, or else the last of all.
    std::size_t partWith(std::optional<int> frame) const;
};
Result<RunFile> readRun(std::string_view bytes);
Result<RunFile> readRunFile(std::string_view path);

} // namespace garrison
