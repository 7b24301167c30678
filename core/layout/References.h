#pragma once

#include "core/layout/Layout.h"

#include <functional>

namespace garrison {

/// Old names and their new ones. All are replaced at once, so two names may swap.
using Renames = Named<std::string>;

/// As in "enemy type".
std::string_view nounFor(Names what);
/// What a field names, as in "player or placer".
std::string nounFor(const Property& property);

/// Calls `visit` for each definition.
void forEachRecord(Definitions& definitions, const std::function<void(const PropertyTable&, Record&)>& visit);
/// Calls `visit` for the level, the settings, the layout's own definitions, each entity, and the variants' overrides
/// as rewriteOverrides() does.
void forEachRecord(Layout& layout, const std::function<void(const PropertyTable&, Record&)>& visit);

/// Rewrites one record's references to things of the sort `what`. Says whether any changed.
bool renameReferences(const PropertyTable& table, Record& record, Names what, const Renames& renames);
/// Renames entities, definitions, factions or variants, and every reference to them in the layout itself. Included
/// files are left as they are. The caller sees to it that the new names are free.
void renameEverywhere(Layout& layout, Names what, const Renames& renames);

/// `wanted` if it is free, or else with a free number that follows a taken one: "guard" gives "guard_2".
std::string uniqueName(std::string_view wanted, const std::function<bool(const std::string&)>& isTaken);
/// An id for a new entity.
std::string randomId();

} // namespace garrison
