#include "core/store/merge/VariantRenames.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace garrison {

namespace {

/// What it overrides, and the entities that name it. Entities go by id.
std::set<std::string> touchedByVariant(const Layout& layout, const std::string& name)
{
    std::set<std::string> touched;
    const Json variant = layout.variants.at(name).toJson();
    for (const auto& [key, section] : variant.items()) {
        for (auto target = section.begin(); section.is_object() && target != section.end(); ++target) {
            const Entity* entity = key == "entities" ? layout.find(target.key()) : nullptr;
            touched.insert(key + ' ' + (entity ? entity->id : target.key()));
        }
    }
    for (const Entity& entity : layout.entities) {
        if (std::ranges::count(entity.onlyIn, name) > 0)
            touched.insert("only_in " + entity.id);
    }
    return touched;
}

/// From 0 to 1.
double likeness(const std::set<std::string>& a, const std::set<std::string>& b)
{
    const auto shared = std::ranges::count_if(a, [&](const std::string& each) { return b.contains(each); });
    return a == b ? 1 : static_cast<double>(shared) / static_cast<double>(std::max(a.size(), b.size()));
}

} // namespace

Renames variantRenamesBetween(const Layout& before, const Layout& after)
{
    Named<std::set<std::string>> added;
    for (const auto& entry : after.variants) {
        if (!before.variants.contains(entry.first))
            added[entry.first] = touchedByVariant(after, entry.first);
    }
    Renames renames;
    for (const auto& [name, overrides] : before.variants) {
        if (after.variants.contains(name) || added.empty())
            continue;
        const std::set<std::string> touched = touchedByVariant(before, name);
        const auto rank = [&, &was = overrides](const auto& entry) {
            return std::pair(likeness(touched, entry.second), after.variants.at(entry.first) == was);
        };
        if (const auto best = std::ranges::max_element(added, {}, rank); rank(*best).first >= 0.5) {
            renames[name] = best->first;
            added.erase(best);
        }
    }
    return renames;
}

void alignVariantNames(Layout& base, Layout& ours, Layout& theirs, MergeSides sides,
                       std::vector<MergeConflict>& conflicts)
{
    const Renames byUs = variantRenamesBetween(base, ours);
    const Renames byThem = variantRenamesBetween(base, theirs);
    Renames all = byUs;
    all.insert(byThem.begin(), byThem.end());
    for (const auto& [old, name] : all) {
        const std::string* ourName = findNamed(byUs, old);
        const std::string* theirName = findNamed(byThem, old);
        Layout& other = ourName ? theirs : ours;
        const std::string& othersName = ourName && theirName ? *theirName : old;
        if (othersName != name && other.variants.contains(name))
            continue;
        if (othersName != name && othersName != old) {
            conflicts.push_back({fmt::format("variants \"{}\"", old), "",
                                 fmt::format("renamed to \"{}\" in {} and to \"{}\" in {}; kept \"{}\"", name,
                                             sides.ours, othersName, sides.theirs, name)});
        }
        renameEverywhere(base, Names::Variant, {{old, name}});
        renameEverywhere(other, Names::Variant, {{othersName, name}});
    }
}

} // namespace garrison
