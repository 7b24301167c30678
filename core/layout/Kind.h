#pragma once

#include "core/base/DrawList.h"

#include <optional>
#include <span>
#include <string_view>

namespace garrison {

/// In the order of the alternatives of EntityFields.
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
};

struct KindInfo {
    Kind kind;
    std::string_view name; ///< As written in files.
    std::string_view title;
    Colour colour; ///< The kind's colour wherever it is shown.
    std::string_view help;
};

std::span<const KindInfo> allKinds();
const KindInfo& infoOf(Kind kind);
/// Ignores letter case.
std::optional<Kind> kindNamed(std::string_view name);

} // namespace garrison
