#include "core/replay/runs/Recording.h"

#include <algorithm>

namespace garrison {

std::string_view Reel::bytesOf(int frame) const
{
    const std::uint32_t begin = frame == firstFrame ? 0 : frames[frame - firstFrame - 1].end;
    return std::string_view(bytes).substr(begin, frames[frame - firstFrame].end - begin);
}

const Reel* Recording::reelWith(int frame) const
{
    const auto found = std::ranges::upper_bound(reels, frame, {}, &Reel::endFrame);
    return found == reels.end() || frame < (*found)->firstFrame ? nullptr : found->get();
}

void Recording::cutAt(int frame)
{
    while (!reels.empty() && reels.back()->firstFrame >= frame)
        reels.pop_back();
    if (reels.empty() || endFrame() <= frame)
        return;
    auto cut = std::make_shared<Reel>(*reels.back());
    cut->frames.setCount(frame - cut->firstFrame);
    cut->bytes.resize(cut->frames.back().end);
    cut->hash.reset();
    reels.back() = std::move(cut);
}

int firstUnsharedFrame(const Recording& a, const Recording& b)
{
    const auto [inA, inB] = std::ranges::mismatch(a.reels, b.reels);
    if (inA == a.reels.end() && inB == b.reels.end())
        return kLastFrame;
    int shared = inA == a.reels.begin() ? a.firstFrame() : (*std::prev(inA))->endFrame();
    for (auto one = inA, other = inB; one != a.reels.end() && other != b.reels.end(); ++one, ++other) {
        if ((*one)->serial != (*other)->serial)
            break;
        shared = std::min((*one)->endFrame(), (*other)->endFrame());
    }
    return shared;
}

} // namespace garrison
