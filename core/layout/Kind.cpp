#include "core/layout/Kind.h"

#include "core/layout/Property.h"

#include <array>

namespace garrison {

std::span<const KindInfo> allKinds()
{
    static constexpr std::array<KindInfo, 15> kKinds{{
        {Kind::Player, "player", "Player", Colour::rgb(0x4fc3f7), "Where a player starts."},
        {Kind::Placer, "placer", "Placer", Colour::rgb(0xf0625a), "Spawns one enemy at a time."},
        {Kind::Volume, "volume", "Volume", Colour::rgb(0x5fd0a0), "A space that placers and trigger actors watch."},
        {Kind::TriggerActor, "trigger_actor", "Trigger actor", Colour::rgb(0xf5c84c),
         "Calls its targets when a character enters a volume."},
        {Kind::DeathActor, "death_actor", "Death actor", Colour::rgb(0xe070b8),
         "Calls its targets when those it watches have died."},
        {Kind::Relay, "relay", "Relay", Colour::rgb(0xc5d86d), "Passes a call on, after a delay."},
        {Kind::WaveSpawner, "wave_spawner", "Wave spawner", Colour::rgb(0xff9548),
         "Shuts doors, calls waves of placers in turn, and opens the doors again."},
        {Kind::Door, "door", "Door", Colour::rgb(0x7f9cf5), "Blocks sight and navigation while it is shut."},
        {Kind::Destructible, "destructible", "Destructible", Colour::rgb(0xc49a6c),
         "A wall, crate or barrel that can be broken, raised and lowered."},
        {Kind::Route, "route", "Route", Colour::rgb(0x56d4dd), "The points that a patrol walks."},
        {Kind::MarkupSet, "markup_set", "Markup set", Colour::rgb(0xa57bf0),
         "Scores its markup for a boss. Its own position is the fallback."},
        {Kind::Markup, "markup", "Markup", Colour::rgb(0xcdb0ff), "A spot where a boss may stand."},
        {Kind::NavLink, "nav_link", "Nav link", Colour::rgb(0x8fdc6a),
         "A ladder, jump or drop that joins the navmesh."},
        {Kind::Checkpoint, "checkpoint", "Checkpoint", Colour::rgb(0xffe3a3), "Where a player who came near respawns."},
        {Kind::Marker, "marker", "Marker", Colour::rgb(0xb8c0cc), "A plain point, for use as a placer's reference."},
    }};
    return kKinds;
}

const KindInfo& infoOf(Kind kind)
{
    return allKinds()[static_cast<std::size_t>(kind)];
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
