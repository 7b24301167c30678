#include "core/layout/Verb.h"

namespace garrison {

std::span<const std::string_view> choicesOf(Verb)
{
    static constexpr std::string_view kNames[] = {"call",    "shut",    "lower",     "despawn",   "enable",
                                                  "disable", "reset",   "alert",     "go",        "follow",
                                                  "hold",    "release", "use_rules", "use_markup"};
    return kNames;
}

bool takesWith(Verb verb)
{
    return verb == Verb::Go || verb == Verb::Follow || verb == Verb::UseRules || verb == Verb::UseMarkup;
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
    case Effect::Go:
        return {"go to", "sends off", "sent off", false, false};
    case Effect::Follow:
        return {"follow", "orders", "ordered", false, false};
    case Effect::Hold:
        return {"hold", "halts", "halted", false, false};
    case Effect::Release:
        return {"release", "releases", "released", false, false};
    case Effect::UseRules:
        return {"use rules", "gives new rules to", "gave new rules to", false, false};
    case Effect::UseMarkup:
        return {"use markup", "gives new markup to", "gave new markup to", false, false};
    }
    return {"nothing", "does nothing to", "did nothing to", false, false};
}

} // namespace garrison
