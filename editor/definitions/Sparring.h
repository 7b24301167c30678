#pragma once

// A bout between an enemy type and a player, in a yard of its own.

#include "core/import/WorldLoader.h"
#include "core/layout/Loadout.h"
#include "core/replay/Timeline.h"

namespace garrison {

/// What the player does.
enum class Partner { Stands, Circles, BacksAway, Fights };

struct SparringSetUp {
    std::string type;
    Loadout loadout;
    Partner partner = Partner::Stands;
    int enemies = 1;
};

/// The first enemy's placer.
inline constexpr const char* kSparringEnemy = "enemy";

/// A floor with two low walls and a pillar, for cover.
std::shared_ptr<const Level> makeSparringLevel();
/// All that the bout depends on: the type, the definitions that it can use, and the layout's first player or else one
/// with the usual kit.
Layout sparringLayoutOf(const Layout& layout, const Definitions& all, const SparringSetUp& setUp);

struct Bout {
    std::shared_ptr<Timeline> run; ///< Recorded to its end.
    std::string outcome; ///< In a sentence or two.
};
Bout playBout(const std::shared_ptr<const World>& world, Partner partner);

} // namespace garrison
