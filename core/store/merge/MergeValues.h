#pragma once

#include "core/store/merge/Merge.h"
#include "core/store/merge/Snapshot.h"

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

/// Whether the keys that both have are in the same order.
bool keepsOrder(std::vector<std::string> base, std::vector<std::string> side);

/// Every key that either side has, each after the one that it followed there. Where both added at one spot, ours come
/// first. The order is theirs if only they changed it.
std::vector<std::string> mergeOrder(const std::vector<std::string>& base, const std::vector<std::string>& ours,
                                    const std::vector<std::string>& theirs);

} // namespace garrison
