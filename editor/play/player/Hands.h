#pragma once

#include "editor/play/Playback.h"

namespace garrison {

/// The abilities that have a key each, in order.
std::vector<AbilityId> keyedAbilitiesOf(const Frame& frame, const Body& player);

/// Holds a press for an ability or a dodge until the player is free to act on it, as action games do, so that one a
/// moment early is not lost.
class Hands {
public:
    void ask(Step step, int frame);
    void forget() { m_wanted.reset(); }

    struct Answer {
        std::optional<Step> step; ///< To be taken in the next frame.
        std::string refusal; ///< Why a press has been given up.
    };
    /// One that `mayWait` is kept for a few frames.
    Answer poll(const Frame& frame, const Body& player, bool mayWait);

private:
    std::optional<Step> m_wanted;
    int m_askedAt = 0;
};

} // namespace garrison
