#include "core/layout/Kind.h"

#include "core/layout/Entity.h"

#include <algorithm>

namespace garrison {

static KindInfo describe(Kind kind)
{
    using T = Trait;
    const auto rgb = Colour::rgb;
    switch (kind) {
    case Kind::Player:
        return {kind,
                "player",
                "Player",
                rgb(0x4fc3f7),
                "Where a player starts.",
                {T::Character, T::Body, T::Status, T::Scenery}};
    case Kind::Placer:
        return {kind,
                "placer",
                "Placer",
                rgb(0xf0625a),
                "Spawns one enemy at a time.",
                {T::Character, T::Body, T::Status},
                {{Verb::Call, Effect::Spawn},
                 {Verb::Alert, Effect::Alert},
                 {Verb::Despawn, Effect::Despawn},
                 {Verb::Go, Effect::Go},
                 {Verb::Follow, Effect::Follow},
                 {Verb::Hold, Effect::Hold},
                 {Verb::Release, Effect::Release},
                 {Verb::UseRules, Effect::UseRules},
                 {Verb::UseMarkup, Effect::UseMarkup}}};
    case Kind::Volume:
        return {kind,
                "volume",
                "Volume",
                rgb(0x5fd0a0),
                "A space that placers and trigger actors watch.",
                {T::Status, T::Scenery}};
    case Kind::TriggerActor:
        return {kind,
                "trigger_actor",
                "Trigger actor",
                rgb(0xf5c84c),
                "Calls its targets when a character enters a volume.",
                {T::Status, T::Fires, T::Watches},
                {{Verb::Call, Effect::Arm}}};
    case Kind::DeathActor:
        return {kind,
                "death_actor",
                "Death actor",
                rgb(0xe070b8),
                "Calls its targets when those it watches have died.",
                {T::Status, T::Fires, T::Watches},
                {{Verb::Call, Effect::Arm}}};
    case Kind::Relay:
        return {kind,
                "relay",
                "Relay",
                rgb(0xc5d86d),
                "Passes a call on, after a delay.",
                {T::Status, T::Fires, T::NeedsACall},
                {{Verb::Call, Effect::CountDown}}};
    case Kind::WaveSpawner:
        return {kind,
                "wave_spawner",
                "Wave spawner",
                rgb(0xff9548),
                "Shuts doors, calls waves of placers in turn, and opens the doors again.",
                {T::Status, T::Fires, T::Watches, T::NeedsACall},
                {{Verb::Call, Effect::RunWaves}}};
    case Kind::Door:
        return {kind,
                "door",
                "Door",
                rgb(0x7f9cf5),
                "Blocks sight and navigation while it is shut.",
                {T::Solid, T::Status},
                {{Verb::Call, Effect::Open}, {Verb::Shut, Effect::Shut}}};
    case Kind::Destructible:
        return {kind,
                "destructible",
                "Destructible",
                rgb(0xc49a6c),
                "A wall, crate or barrel that can be broken, raised and lowered.",
                {T::Body, T::Solid, T::Status},
                {{Verb::Call, Effect::Raise}, {Verb::Lower, Effect::Lower}}};
    case Kind::Route:
        return {kind, "route", "Route", rgb(0x56d4dd), "The points that a patrol walks.", {T::Path, T::Scenery}};
    case Kind::MarkupSet:
        return {kind,
                "markup_set",
                "Markup set",
                rgb(0xa57bf0),
                "Scores its markup for a boss. Its own position is the fallback.",
                {T::Scenery}};
    case Kind::Markup:
        return {kind, "markup", "Markup", rgb(0xcdb0ff), "A spot where a boss may stand.", {T::Scenery}};
    case Kind::NavLink:
        return {kind,
                "nav_link",
                "Nav link",
                rgb(0x8fdc6a),
                "A ladder, jump or drop that joins the navmesh.",
                {T::Status, T::Path}};
    case Kind::Checkpoint:
        return {kind, "checkpoint", "Checkpoint", rgb(0xffe3a3), "Where a player who came near respawns."};
    case Kind::Switch:
        return {kind,
                "switch",
                "Switch",
                rgb(0xffb86b),
                "A lever, a button or a key, which a player uses.",
                {T::Status, T::Fires}};
    case Kind::Marker:
        break;
    }
    return {
        kind,        "marker", "Marker", rgb(0xb8c0cc), "A plain point, for a placer's reference, an order or a move.",
        {T::Scenery}};
}

std::span<const KindInfo> allKinds()
{
    static const std::vector<KindInfo> kinds = [] {
        std::vector<KindInfo> all;
        for (std::size_t i = 0; i < std::variant_size_v<EntityFields>; ++i) {
            std::vector<VerbEffect>& verbs = all.emplace_back(describe(static_cast<Kind>(i))).verbs;
            verbs.insert(
                verbs.end(),
                {{Verb::Enable, Effect::Enable}, {Verb::Disable, Effect::Disable}, {Verb::Reset, Effect::Reset}});
        }
        return all;
    }();
    return kinds;
}

const KindInfo& infoOf(Kind kind)
{
    return allKinds()[static_cast<std::size_t>(kind)];
}

bool has(Kind kind, Trait trait)
{
    return std::ranges::count(infoOf(kind).traits, trait) > 0;
}

Effect effectOf(Kind kind, Verb verb)
{
    const std::vector<VerbEffect>& verbs = infoOf(kind).verbs;
    const auto found = std::ranges::find(verbs, verb, &VerbEffect::verb);
    if (found != verbs.end())
        return found->effect;
    return verb == Verb::Alert ? effectOf(kind, Verb::Call) : Effect::Nothing;
}

std::optional<Kind> kindNamed(std::string_view name)
{
    for (const KindInfo& info : allKinds()) {
        if (equalsIgnoringCase(info.name, name))
            return info.kind;
    }
    return std::nullopt;
}

} // namespace garrison
