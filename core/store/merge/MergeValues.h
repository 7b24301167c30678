#pragma once

#include "core/store/merge/Merge.h"
#include "core/store/merge/Values.h"

namespace garrison {

/// Three versions of something. Each is null where it does not exist.
struct ValueVersions {
    const Json* base;
    const Json* ours;
    const Json* theirs;
};

/// Empty if the value is deleted.
std::optional<Json> mergeValues(const ValueVersions& versions, const ValuePath& path, MergeSides sides,
                                std::vector<MergeConflict>& conflicts);

/// Whether the keys that both have are in the same order. Neither list has a key twice.
bool keepsOrder(const KeyList& base, const KeyList& side);

/// Every key that either side has, each after the one that it followed there. Where both added at one spot, ours come
/// first. The order is theirs if only they changed it.
KeyList mergeOrder(const KeyList& base, const KeyList& ours, const KeyList& theirs);

} // namespace garrison
