#pragma once

// What has to follow an edit to something that is not an entity or a definition, and that others go by all the same:
// an ability, a move, a tag, or a point of a route. Call each after the edit.

#include "core/layout/Layout.h"

namespace garrison {

/// For the layout's own set `setName`, which was `before`. If the edit renamed one ability, the
/// rules that are used with the set follow, in the layout's own copy of them. A rule that another set still needs is
/// kept beside a renamed copy. Scenarios' expectations follow too, unless another set has the old name.
/// Returns the names of the rules that changed.
std::vector<std::string> followAbilityRename(Layout& layout, const std::string& setName, const AbilitySet& before);

/// For the same. If the edit renamed or removed one ability, so it does each `next` of the set that named it, and the
/// `on_ability` of each placer that is left with no ability of that name. Returns the names of those placers.
std::vector<std::string> followAbilityInCalls(Layout& layout, const std::string& setName, const AbilitySet& before);

/// For the layout's own rules `rulesName`. Expectations follow a renamed move, unless other rules of its own have the
/// old name.
void followMoveRename(Layout& layout, const std::string& rulesName, const AiRules& before);

/// If the edit changed one tag of an entity that was `before`, and no other of its sort has the old one: the layout's
/// own moves follow a marker's tag, and filters a character's. Says whether anything did.
bool followTagRename(Layout& layout, const Entity& before);

/// Keeps each stop at its point when one is added or removed, or two change places. A removed point takes its stop.
void followRoutePoints(Route& route, const std::vector<Position>& before);

} // namespace garrison
