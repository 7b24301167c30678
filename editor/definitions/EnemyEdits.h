#pragma once

// An enemy as one thing: its type, with the ability sets and rules that the type names.

#include "core/layout/Layout.h"
#include "core/layout/Loadout.h"

namespace garrison {

/// A loadout of a type, and when it has it.
struct Repertoire {
    std::string when; ///< As in "below 50%".
    Loadout loadout;
};

/// Its own first, then those of its thresholds and special modes that differ.
std::vector<Repertoire> repertoiresOf(const EnemyType& type);
/// The types, placers and players that name an ability set or rules, as `what` says.
std::vector<std::string> usersOf(const Layout& layout, const Definitions& all, Names what, const std::string& name);

/// Adds a type like `model`, with its own copy of its first set and rules, and of any others that are not shared. Gives
/// its name, which is `wanted` or the next that no type, set or rules has.
std::string addEnemyLike(Layout& layout, const EnemyType& model, const std::string& wanted);
/// Makes a type name a copy of a set or rules in place of the original. Gives the copy's name.
std::string giveOwnCopy(Layout& layout, const std::string& typeName, Names what, const std::string& name);
/// The layout's own set and rules of the type's name go with it, unless something else uses them.
void renameEnemy(Layout& layout, const std::string& from, const std::string& to);
void removeEnemy(Layout& layout, const std::string& name);

} // namespace garrison
