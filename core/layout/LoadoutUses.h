#pragma once

// A rule names its ability, but which set that is looked up in depends on who uses the rules.

#include "core/layout/Layout.h"
#include "core/layout/Loadout.h"

namespace garrison {

/// One way in which an ability set and rules come together.
struct LoadoutUse {
    Loadout loadout;
    const AbilitySet* set = nullptr;
    const AiRules* rules = nullptr;
    std::string_view typeName;
    const EnemyType* type = nullptr;
    Mode mode = Mode::Guard; ///< Guard stands for every mode that is not special.
    const Entity* placer = nullptr; ///< The first whose overrides bring the two together, or null if the type does.
    bool isInLayout = false; ///< False for a built-in type that no placer uses in this way.
};

/// Those of every type, with its special slots and thresholds, and then those of placers' overrides. A name that
/// nothing has gives no use. The result points into the arguments; `all` is the layout's allDefinitions().
std::vector<LoadoutUse> loadoutUses(const Layout& layout, const Definitions& all);

/// Whether the rules called `rulesName` are used with some set in which `rule` finds its ability.
bool findsItsAbility(const Rule& rule, std::string_view rulesName, std::span<const LoadoutUse> uses);

/// Call it after an edit to the layout's own set `setName`, which was `before`. If the edit renamed one ability, the
/// rules that are used with the set follow, in the layout's own copy of them. A rule that another set still needs is
/// kept beside a renamed copy. Scenarios' expectations follow too, unless another set has the old name.
/// Returns the names of the rules that changed.
std::vector<std::string> followAbilityRename(Layout& layout, const std::string& setName, const AbilitySet& before);

} // namespace garrison
