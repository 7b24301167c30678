#include "core/store/merge/MergeValues.h"

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace garrison {

namespace {

using KeySet = std::unordered_set<std::string_view>;

KeySet setOf(const KeyList& keys)
{
    return {keys.begin(), keys.end(), keys.size()};
}

/// Lists whose items stand alone, so that two people can each add one. A route or a scenario's steps do not.
bool isSetLike(const ValuePath& path)
{
    static constexpr std::array<std::string_view, 9> kFields{"needs",  "tags",       "targets", "watch",   "doors",
                                                             "filter", "damaged_by", "allies",  "on_alert"};
    return path.place == "include" || (path.field.starts_with("on_ability.") && path.field.ends_with(".targets"))
        || std::ranges::find(kFields, path.field) != kFields.end();
}

/// Empty if an item is there twice, or if both sides may have edited the same one.
std::optional<Json> mergeLists(const ValueVersions& versions)
{
    std::deque<std::string> texts;
    std::array<KeyList, 3> lists;
    std::array<KeySet, 3> sets;
    std::size_t side = 0;
    for (const Json* list : {versions.base, versions.ours, versions.theirs}) {
        if (!list || !list->is_array())
            return std::nullopt;
        for (const Json& item : *list)
            lists[side].emplace_back(texts.emplace_back(item.dump()));
        sets[side] = setOf(lists[side]);
        if (sets[side++].size() != list->size())
            return std::nullopt;
    }
    const KeySet& base = sets[0];
    const auto isNew = [&](std::string_view item) { return !base.contains(item); };
    const auto bothDropped = [&](std::string_view item) { return !sets[1].contains(item) && !sets[2].contains(item); };
    if (std::ranges::any_of(base, bothDropped)
        && (std::ranges::any_of(sets[1], isNew) || std::ranges::any_of(sets[2], isNew)))
        return std::nullopt;

    Json merged = Json::array();
    for (const std::string_view item : mergeOrder(lists[0], lists[1], lists[2])) {
        if (isNew(item) || (sets[1].contains(item) && sets[2].contains(item)))
            merged.push_back(Json::parse(item));
    }
    return merged;
}

bool canMergeByField(const ValueVersions& versions)
{
    const auto& [base, ours, theirs] = versions;
    if (!ours || !theirs || !ours->is_object() || !theirs->is_object() || (base && !base->is_object()))
        return false;
    // An entity that each side made into another kind has no fields that could be mixed.
    const auto isSameKind = [](const Json* a, const Json* b) {
        return sameValue(memberOf(a, "kind"), memberOf(b, "kind"));
    };
    return isSameKind(ours, theirs) || isSameKind(base, ours) || isSameKind(base, theirs);
}

/// Empty unless each version is a list of named items.
std::optional<Json> mergeByName(const ValueVersions& versions, const ValuePath& path, MergeSides sides,
                                std::vector<MergeConflict>& conflicts)
{
    const auto base = itemsByName(versions.base, path);
    const auto ours = itemsByName(versions.ours, path);
    const auto theirs = itemsByName(versions.theirs, path);
    if (!base || !ours || !theirs)
        return std::nullopt;
    Json merged = Json::array();
    for (const std::string_view name : mergeOrder(keysOf({&*base}), keysOf({&*ours}), keysOf({&*theirs}))) {
        const ValueVersions items{memberOf(&*base, name), memberOf(&*ours, name), memberOf(&*theirs, name)};
        if (auto item = mergeValues(items, path / name, sides, conflicts))
            merged.push_back(std::move(*item));
    }
    return merged;
}

std::string describeConflict(const ValueVersions& versions, MergeSides sides)
{
    const auto& [base, ours, theirs] = versions;
    if (!ours || !theirs)
        return fmt::format("deleted in {} but changed in {}; kept", ours ? sides.theirs : sides.ours,
                           ours ? sides.ours : sides.theirs);
    return fmt::format("{} {}, {} {}{}; kept {}", sides.ours, ours->dump(), sides.theirs, theirs->dump(),
                       base ? ", was " + base->dump() : "", sides.ours);
}

bool sharesOrder(const KeyList& a, const KeySet& inA, const KeyList& b, const KeySet& inB)
{
    auto first = a.begin();
    auto second = b.begin();
    while (first != a.end() && second != b.end()) {
        if (*first == *second) {
            ++first;
            ++second;
        } else if (!inB.contains(*first)) {
            ++first;
        } else if (!inA.contains(*second)) {
            ++second;
        } else {
            return false;
        }
    }
    return true;
}

} // namespace

bool keepsOrder(const KeyList& base, const KeyList& side)
{
    return sharesOrder(base, setOf(base), side, setOf(side));
}

KeyList mergeOrder(const KeyList& base, const KeyList& ours, const KeyList& theirs)
{
    const KeySet inBase = setOf(base);
    const KeySet inOurs = setOf(ours);
    const KeySet inTheirs = setOf(theirs);
    const bool followsTheirs = sharesOrder(base, inBase, ours, inOurs) && !sharesOrder(base, inBase, theirs, inTheirs);
    const KeyList& leading = followsTheirs ? theirs : ours;
    const KeyList& other = followsTheirs ? ours : theirs;
    const KeySet& inLeading = followsTheirs ? inTheirs : inOurs;
    const KeySet& inOther = followsTheirs ? inOurs : inTheirs;

    // The other side's own keys, by the shared key that they follow. No key is empty, so that stands for the start.
    std::unordered_map<std::string_view, KeyList> following;
    std::string_view anchor;
    for (const std::string_view key : other) {
        if (inLeading.contains(key))
            anchor = key;
        else
            following[anchor].push_back(key);
    }

    KeyList order;
    const auto addFollowers = [&] {
        if (const auto found = following.find(anchor); found != following.end())
            order.insert(order.end(), found->second.begin(), found->second.end());
    };
    anchor = {};
    for (const std::string_view key : leading) {
        if (inOther.contains(key)) {
            addFollowers();
            anchor = key;
        }
        order.push_back(key);
    }
    addFollowers();
    return order;
}

std::optional<Json> mergeValues(const ValueVersions& versions, const ValuePath& path, MergeSides sides,
                                std::vector<MergeConflict>& conflicts)
{
    const auto& [base, ours, theirs] = versions;
    const auto copyOf = [](const Json* value) {
        return value ? std::optional<Json>(std::in_place, *value) : std::nullopt;
    };
    if (sameValue(ours, theirs) || sameValue(base, theirs))
        return copyOf(ours);
    if (sameValue(base, ours))
        return copyOf(theirs);

    if (path.isEmptyIfMissing() || canMergeByField(versions)) {
        Json merged = Json::object();
        for (const std::string_view key : keysOf({ours, theirs})) {
            const ValueVersions members{memberOf(base, key), memberOf(ours, key), memberOf(theirs, key)};
            if (auto value = mergeValues(members, path / key, sides, conflicts))
                merged[key] = std::move(*value);
        }
        return std::optional<Json>(std::in_place, std::move(merged));
    }
    if (auto merged = mergeByName(versions, path, sides, conflicts))
        return merged;
    if (isSetLike(path)) {
        if (auto merged = mergeLists(versions))
            return merged;
    }
    // An empty list stands for every variant, so it is no set to add to, nor one to end up with.
    if (auto merged = path.field == "only_in" ? mergeLists(versions) : std::nullopt;
        merged && !merged->empty() && !base->empty() && !ours->empty() && !theirs->empty())
        return merged;
    conflicts.push_back({path.place, path.field, describeConflict(versions, sides)});
    return copyOf(ours ? ours : theirs);
}

} // namespace garrison
