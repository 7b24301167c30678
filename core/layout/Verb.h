#pragma once

#include <span>
#include <string_view>

namespace garrison {

/// What a call tells its target to do. What comes of that depends on the target's kind: see effectOf() in Kind.h.
enum class Verb {
    Call,
    Shut,
    Lower,
    Despawn,
    Enable,
    Disable,
    Reset,
    Alert,
    Go,
    Follow,
    Hold,
    Release,
    UseRules,
    UseMarkup
};
std::span<const std::string_view> choicesOf(Verb);
/// Whether a call with it needs a `with`.
bool takesWith(Verb verb);

/// What a call does.
enum class Effect {
    Nothing,
    Spawn,
    Alert, ///< Spawns, and gives a target.
    Despawn,
    Arm,
    CountDown,
    RunWaves,
    Open,
    Shut,
    Raise,
    Lower,
    Enable,
    Disable,
    Reset,
    // Orders to a placer's enemy.
    Go,
    Follow,
    Hold,
    Release,
    UseRules,
    UseMarkup,
};

struct EffectInfo {
    std::string_view word; ///< As in "open".
    std::string_view does; ///< As in "opens".
    std::string_view did; ///< As in "opened".
    bool starts; ///< It is what an entity that waits for a call is waiting for.
    bool reachesTheDisabled;
};

EffectInfo infoOf(Effect effect);

} // namespace garrison
