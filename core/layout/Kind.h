#pragma once

#include "core/base/DrawList.h"
#include "core/layout/Verb.h"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace garrison {

/// In the order of the alternatives of EntityFields. Games know these by number, so new ones go at the end.
enum class Kind {
    Player,
    Placer,
    Volume,
    TriggerActor,
    DeathActor,
    Relay,
    WaveSpawner,
    Door,
    Destructible,
    Route,
    MarkupSet,
    Markup,
    NavLink,
    Checkpoint,
    Marker,
    Switch,
};

/// What code may want to know of a kind without naming it.
enum class Trait {
    Character, ///< It walks about as a player or an enemy.
    Body, ///< It has health, and can be seen, hit and killed.
    Solid, ///< A box that may stand in the way.
    Status, ///< It has a status that a run can change and a state lists.
    Fires, ///< It calls its `targets`.
    Watches, ///< It looks at the game in every frame in which it is under way.
    NeedsACall, ///< It does nothing by itself.
    Path, ///< It is placed as a line of points.
    Scenery, ///< Others use it, and a call to it would only switch it on or off, so the editor offers none.
};

struct VerbEffect {
    Verb verb;
    Effect effect;
};

/// All that is said of a kind, apart from its fields.
struct KindInfo {
    Kind kind;
    std::string_view name; ///< As written in files.
    std::string_view title;
    Colour colour; ///< The kind's colour wherever it is shown.
    std::string_view help;
    std::vector<Trait> traits;
    std::vector<VerbEffect> verbs; ///< Those that have an effect. The last three, which every kind takes, are added.
};

std::span<const KindInfo> allKinds();
const KindInfo& infoOf(Kind kind);
bool has(Kind kind, Trait trait);
/// An `alert` is a plain call to a kind that has no other use for it.
Effect effectOf(Kind kind, Verb verb);
/// Ignores letter case.
std::optional<Kind> kindNamed(std::string_view name);

} // namespace garrison
