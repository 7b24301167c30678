#pragma once

#include "core/runtime/run/Opening.h"

#include <memory>
#include <optional>

namespace garrison {

/// Frames from one key frame up to the next, as they were written.
struct Reel {
    struct Frame {
        std::uint32_t end = 0; ///< In `bytes`.
        std::uint8_t glimpse = 0;
    };

    std::uint64_t serial = 0; ///< Two reels with the same one agree in the frames that both have.
    int firstFrame = 0;
    std::string bytes;
    Array<Frame> frames;
    std::optional<std::uint64_t> hash; ///< After its last frame.
    bool changesCast = false; ///< It may have an `add` or a `remove`.

    int endFrame() const { return firstFrame + frames.count(); }
    std::string_view bytesOf(int frame) const;
};

/// One section of a run, as far as it had come. It never changes, so threads may share it; a longer one shares its
/// reels.
struct Recording {
    std::shared_ptr<const Opening> opening;
    Array<std::shared_ptr<const Reel>> reels;

    int firstFrame() const { return opening->firstFrame; }
    /// One past its last.
    int endFrame() const { return reels.empty() ? firstFrame() : reels.back()->endFrame(); }
    /// Null if it has no such frame.
    const Reel* reelWith(int frame) const;
    /// Drops that frame and those after it.
    void cutAt(int frame);
};

/// The first frame that one has and the other has not, or has otherwise. They must share their opening.
int firstUnsharedFrame(const Recording& a, const Recording& b);

} // namespace garrison
