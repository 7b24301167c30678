#pragma once

// A rule names its ability, but which set that is looked up in depends on who uses the rules.

#include "core/layout/Layout.h"
#include "core/layout/Loadout.h"

#include <set>

namespace garrison {

/// All that a placer's enemy can come to fight with: in each phase, and after each `use_rules` that a call or a
/// scenario gives it.
class PlacerLoadouts {
public:
    /// It keeps `all`, which is the layout's allDefinitions().
    PlacerLoadouts(const Layout& layout, const Definitions& all);

    std::vector<Loadout> of(const Placer& placer, std::string_view name) const;
    bool isOrdered(std::string_view name) const { return m_ordered.contains(name); }

private:
    const Definitions& m_all;
    Named<std::set<std::string>> m_ordered; ///< The names of rules, by placer.
};

/// Those that a rule names and the type can use, and those that follow them by `next`.
std::vector<const Ability*> abilitiesStartedBy(const AiRules& rules, const AbilitySet& set, const EnemyType& type);

/// One way in which an ability set and rules come together.
struct LoadoutUse {
    Loadout loadout;
    const AbilitySet* set = nullptr;
    const AiRules* rules = nullptr;
    std::string_view typeName;
    const EnemyType* type = nullptr;
    Mode mode = Mode::Guard; ///< Guard stands for every mode that is not special.
    const Entity* placer =
        nullptr; ///< The first whose overrides or orders bring the two together, or null if the type does.
    bool isInLayout = false; ///< False for a built-in type that no placer uses in this way.
};

/// Those of every type, with its special slots and thresholds, and then those of placers' overrides and orders. A name
/// that nothing has gives no use. The result points into the arguments; `all` is the layout's allDefinitions().
std::vector<LoadoutUse> loadoutUses(const Layout& layout, const Definitions& all);

/// Whether the rules called `rulesName` are used with some set in which `rule` finds its ability.
bool findsItsAbility(const Rule& rule, std::string_view rulesName, std::span<const LoadoutUse> uses);

} // namespace garrison
