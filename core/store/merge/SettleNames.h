#pragma once

#include "core/store/merge/Snapshot.h"

namespace garrison {

struct IndexedVersions {
    EntityIndex base;
    EntityIndex ours;
    EntityIndex theirs;
};

/// Its keys are views of the versions' ids.
using NamesById = std::unordered_map<std::string_view, std::string>;

/// Two people who each type in an entity of the same name get the same derived id, but did not mean the same entity.
/// Gives theirs another, and keeps `in` up to date.
void separateNamesakes(Layout& theirs, IndexedVersions& in);

/// The name that each entity of any version has after the merge, no two alike. Ours choose first, the deleted last.
/// Adds to `renamed` as MergeResult describes.
NamesById settleNames(const Layout& base, const Layout& ours, const Layout& theirs, const IndexedVersions& in,
                      std::vector<std::pair<std::string, std::string>>& renamed);

/// From the names that one version's references use to the settled ones.
Renames renamesOf(const Layout& version, const Layout& base, const NamesById& names);

} // namespace garrison
