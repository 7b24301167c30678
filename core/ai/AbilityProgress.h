#pragma once

#include "core/ai/Frame.h"

namespace garrison {

/// How far a character has got with its ability, for those who show it.
struct AbilityProgress {
    enum class Phase {
        Aiming, ///< It winds up, and still follows its target.
        Locked, ///< It winds up, and no longer does.
        Lasting, ///< A defence is up.
        Recovering,
    };

    const AbilityPlan& ability;
    Phase phase = Phase::Aiming;
    int frames = 0; ///< Since the wind-up began or, after it, ended.
    int framesLeft = 0; ///< Until it lands or, after that, is free.

    bool isWindingUp() const { return phase <= Phase::Locked; }
    /// From 0 to 1.
    float share() const
    {
        return framesLeft <= 0 ? 1 : static_cast<float>(frames) / static_cast<float>(frames + framesLeft);
    }
};

/// Empty for anyone but a character that is using an ability.
std::optional<AbilityProgress> progressOf(const World& world, const State& state, const Body& body);
inline std::optional<AbilityProgress> progressOf(const Frame& frame, const Body& body)
{
    return progressOf(frame.world, frame.state, body);
}

} // namespace garrison
