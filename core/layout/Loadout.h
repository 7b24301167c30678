#pragma once

// What an enemy type fights with, and how far that reaches. The simulation and the problem checks both ask here.

#include "core/layout/Definitions.h"
#include "core/layout/EntityFields.h"

namespace garrison {

/// An ability set and the rules that pick from it, by name.
struct Loadout {
    std::string abilitySet;
    std::string aiRules;
};

/// Null for a mode that is not special.
const SpecialSlot* specialSlotOf(const EnemyType& type, Mode mode);
/// The enabled ones, in the order in which falling health passes them.
std::vector<Threshold> thresholdsInOrder(const CharacterFields& character);
/// The one in force after each number of thresholds, from 0.
std::vector<Loadout> loadoutsOf(const EnemyType& type);

/// A player, in the terms of the code that it shares with enemies. It has no rules.
EnemyType asFighter(const Player& player);

/// The ability that a rule starts: the first of its name. Null if the set has none, and the rule is then left out.
const Ability* abilityFor(const Rule& rule, const AbilitySet& set);
const Ability* abilityNamed(std::string_view name, const AbilitySet& set);
/// After the order `use_rules`: those rules, with the set of the same name if there is one.
Loadout orderedLoadout(const Loadout& own, const std::string& rulesName, const Definitions& all);
/// In metres. A type's melee_range caps its strikes, and its missile_range its shots.
double rangeOf(const Ability& ability, const EnemyType& type);
/// Whether the type can ever use it. A shot with no range is how "basic" serves enemies that do not shoot.
bool canUse(const Ability& ability, const EnemyType& type);
/// In metres. It notices nobody further off than it sees.
double noticeRangeOf(const EnemyType& type);

} // namespace garrison
