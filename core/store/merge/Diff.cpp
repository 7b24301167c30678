#include "core/store/merge/Diff.h"

#include "core/store/merge/MergeValues.h"
#include "core/store/merge/Snapshot.h"
#include "core/store/merge/VariantRenames.h"

namespace garrison {

namespace {

void diffValues(const Json* before, const Json* after, const ValuePath& path, const std::string& id,
                std::vector<LayoutChange>& changes)
{
    if (sameValue(before, after))
        return;
    if (path.isEmptyIfMissing() || (before && after && before->is_object() && after->is_object())) {
        for (const std::string_view key : keysOf({after, before}))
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

Renames renamesBetween(const Layout& before, const EntityIndex& after)
{
    Renames renames;
    for (const Entity& entity : before.entities) {
        if (const Entity* now = after[entity.id]; now && now->name != entity.name)
            renames[entity.name] = now->name;
    }
    return renames;
}

void diffEntities(const Entity* before, const Entity* after, std::vector<LayoutChange>& changes)
{
    if (isEqual(before, after))
        return;
    const Entity& latest = after ? *after : *before;
    const EntityValues values{before, after};
    diffValues(values[0], values[1], {placeOfEntity(latest), {}}, latest.id, changes);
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
    Layout latest = after;
    renameEverywhere(renamed, Names::Variant, variants);
    const EntityIndex inBefore(renamed);
    const EntityIndex inAfter(after);
    const LayoutSnapshot old = LayoutSnapshot::of(renamed, renamesBetween(before, inAfter));
    const LayoutSnapshot now = LayoutSnapshot::of(latest, {});
    diffValues(&old.rest, &now.rest, {}, {}, changes);
    for (const Entity& entity : renamed.entities) {
        if (!inAfter[entity.id])
            diffEntities(&entity, nullptr, changes);
    }
    for (const Entity& entity : after.entities)
        diffEntities(inBefore[entity.id], &entity, changes);
    // The order decides ties in the simulation.
    if (!keepsOrder(old.ids(), now.ids()))
        changes.push_back({.kind = ChangeKind::Reordered, .place = "entities"});
    return changes;
}

} // namespace garrison
