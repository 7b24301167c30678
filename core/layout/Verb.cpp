#include "core/layout/Verb.h"

namespace garrison {

std::span<const std::string_view> choicesOf(Verb)
{
    static constexpr std::string_view kNames[] = {"call",   "shut",    "lower", "despawn",
                                                  "enable", "disable", "reset", "alert"};
    return kNames;
}

EffectInfo infoOf(Effect effect)
{
    switch (effect) {
    case Effect::Nothing:
        break;
    case Effect::Spawn:
        return {"spawn", "spawns", "spawned", true, false};
    case Effect::Alert:
        return {"alert", "alerts", "alerted", true, false};
    case Effect::Despawn:
        return {"despawn", "despawns", "despawned", false, false};
    case Effect::Arm:
        return {"arm", "arms", "armed", true, false};
    case Effect::CountDown:
    case Effect::RunWaves:
        return {"start", "starts", "started", true, false};
    case Effect::Open:
        return {"open", "opens", "opened", true, false};
    case Effect::Shut:
        return {"shut", "shuts", "shut", false, false};
    case Effect::Raise:
        return {"raise", "raises", "raised", true, false};
    case Effect::Lower:
        return {"lower", "lowers", "lowered", false, false};
    case Effect::Enable:
        return {"enable", "enables", "enabled", false, true};
    case Effect::Disable:
        return {"disable", "disables", "disabled", false, false};
    case Effect::Reset:
        return {"reset", "resets", "reset", false, true};
    }
    return {"nothing", "does nothing to", "did nothing to", false, false};
}

} // namespace garrison
