#include "core/store/merge/Diff.h"

#include "core/store/merge/MergeValues.h"
#include "core/store/merge/VariantRenames.h"

namespace garrison {

namespace {

void diffValues(const Json* before, const Json* after, const ValuePath& path, const std::string& id,
                std::vector<LayoutChange>& changes)
{
    if (sameValue(before, after))
        return;
    if (path.isEmptyIfMissing() || (before && after && before->is_object() && after->is_object())) {
        for (const std::string& key : keysOf({after, before}))
            diffValues(memberOf(before, key), memberOf(after, key), path / key, id, changes);
        return;
    }
    // Scripts rely on a set's abilities being one field of a diff.
    if (const auto was = itemsByName(before, path), now = itemsByName(after, path);
        path.field != "abilities" && was && now && keepsOrder(keysOf({&*was}), keysOf({&*now})))
        return diffValues(&*was, &*now, path, id, changes);
    const ChangeKind kind = !before ? ChangeKind::Added : (!after ? ChangeKind::Removed : ChangeKind::Changed);
    changes.push_back({kind, path.place, id, path.field, before ? before->dump() : "", after ? after->dump() : ""});
}

Renames renamesBetween(const Layout& before, const Layout& after)
{
    std::unordered_map<std::string_view, std::string_view> newNames;
    for (const Entity& entity : after.entities)
        newNames[entity.id] = entity.name;
    Renames renames;
    for (const Entity& entity : before.entities) {
        if (const auto found = newNames.find(entity.id); found != newNames.end() && found->second != entity.name)
            renames[entity.name] = found->second;
    }
    return renames;
}

std::vector<std::string> orderOfShared(const LayoutSnapshot& own, const LayoutSnapshot& other)
{
    std::vector<std::string> order = own.order;
    std::erase_if(order, [&](const std::string& id) { return !other.entity(id); });
    return order;
}

} // namespace

std::span<const std::string_view> choicesOf(ChangeKind)
{
    static constexpr std::string_view kNames[] = {"added", "removed", "changed", "reordered"};
    return kNames;
}

std::string LayoutChange::text() const
{
    if (kind == ChangeKind::Reordered)
        return "~ the entities are in another order";
    if (field.empty() && kind != ChangeKind::Changed)
        return fmt::format("{} {}", kind == ChangeKind::Added ? '+' : '-', place);
    const auto shown = [](const std::string& value) { return value.empty() || value == "null" ? "unset" : value; };
    return fmt::format("~ {}: {}{}{} -> {}", place, field, field.empty() ? "" : " ", shown(before), shown(after));
}

std::vector<LayoutChange> diffLayouts(const Layout& before, const Layout& after)
{
    std::vector<LayoutChange> changes;
    const Renames variants = variantRenamesBetween(before, after);
    for (const auto& [was, name] : variants)
        changes.push_back({ChangeKind::Changed, fmt::format("variants \"{}\"", name), "", "name", Json(was).dump(),
                           Json(name).dump()});
    Layout renamed = before;
    renameEverywhere(renamed, Names::Variant, variants);
    const LayoutSnapshot old = LayoutSnapshot::of(std::move(renamed), renamesBetween(before, after));
    const LayoutSnapshot now = LayoutSnapshot::of(after, {});
    diffValues(&old.rest, &now.rest, {}, {}, changes);
    for (const std::string& id : old.order) {
        if (!now.entity(id))
            diffValues(old.entity(id), nullptr, {placeOfEntity(*old.entity(id)), {}}, id, changes);
    }
    for (const std::string& id : now.order)
        diffValues(old.entity(id), now.entity(id), {placeOfEntity(*now.entity(id)), {}}, id, changes);
    // The order decides ties in the simulation.
    if (orderOfShared(old, now) != orderOfShared(now, old))
        changes.push_back({.kind = ChangeKind::Reordered, .place = "entities"});
    return changes;
}

} // namespace garrison
