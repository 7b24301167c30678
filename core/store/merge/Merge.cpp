#include "core/store/merge/Merge.h"

#include "core/store/merge/AlignTurns.h"
#include "core/store/merge/MergeValues.h"
#include "core/store/merge/VariantRenames.h"

#include <set>
#include <unordered_set>

namespace garrison {

namespace {

using EntitiesById = std::unordered_map<std::string, const Entity*>;
using NamesById = std::unordered_map<std::string, std::string>;

EntitiesById indexById(const Layout& layout)
{
    EntitiesById index;
    for (const Entity& entity : layout.entities)
        index[entity.id] = &entity;
    return index;
}

/// Two people who each type in an entity of the same name get the same derived id, but did not mean the same entity.
void separateNamesakes(const Layout& base, const Layout& ours, Layout& theirs)
{
    const EntitiesById inBase = indexById(base);
    const EntitiesById inOurs = indexById(ours);
    const EntitiesById inTheirs = indexById(theirs);
    for (Entity& entity : theirs.entities) {
        const auto twin = inOurs.find(entity.id);
        if (inBase.contains(entity.id) || twin == inOurs.end() || *twin->second == entity
            || entity.id != idFromName(entity.name))
            continue;
        while (inBase.contains(entity.id) || inOurs.contains(entity.id) || inTheirs.contains(entity.id))
            entity.id = idFromName(entity.id + entity.name);
    }
}

/// The name that each entity of any version has after the merge, no two alike. Ours choose first, the deleted last.
NamesById settleNames(const Layout& base, const Layout& ours, const Layout& theirs, MergeResult& result)
{
    const EntitiesById inBase = indexById(base);
    const EntitiesById inOurs = indexById(ours);
    const EntitiesById inTheirs = indexById(theirs);
    const auto nameIn = [](const EntitiesById& index, const std::string& id) {
        const auto found = index.find(id);
        return found == index.end() ? std::string() : found->second->name;
    };
    const auto wantedBy = [&](const std::string& id) {
        const std::string was = nameIn(inBase, id);
        const std::string our = nameIn(inOurs, id);
        const std::string their = nameIn(inTheirs, id);
        return !their.empty() && (our.empty() || our == was) ? their : (our.empty() ? was : our);
    };
    const auto isDeleted = [&](const std::string& id) {
        return inBase.contains(id) && (!inOurs.contains(id) || !inTheirs.contains(id));
    };

    NamesById names;
    std::unordered_set<std::string> taken;
    std::vector<std::string> displaced;
    const auto claim = [&](const Layout& layout, auto isTurnOf) {
        for (const Entity& entity : layout.entities) {
            if (!isTurnOf(entity) || !names.emplace(entity.id, wantedBy(entity.id)).second)
                continue;
            if (!taken.insert(names[entity.id]).second)
                displaced.push_back(entity.id);
        }
    };
    claim(ours, [&](const Entity& entity) { return !isDeleted(entity.id) && wantedBy(entity.id) == entity.name; });
    claim(theirs, [&](const Entity& entity) { return !isDeleted(entity.id); });
    claim(base, [](const Entity&) { return true; });

    for (const std::string& id : displaced) {
        const std::string given = uniqueName(names[id], [&](const std::string& name) { return taken.contains(name); });
        if (!isDeleted(id))
            result.renamed.emplace_back(names[id], given);
        taken.insert(names[id] = given);
    }
    return names;
}

/// The version with its references in the merged names, so that a rename is no change to those that refer to it.
LayoutSnapshot inSettledNames(const Layout& layout, const Layout& base, const NamesById& names)
{
    // The base goes first for the sake of a reference left dangling by a deletion, which still means what it did.
    Renames renames;
    for (const Layout* version : {&base, &layout}) {
        for (const Entity& entity : version->entities)
            renames[entity.name] = names.at(entity.id);
    }
    std::erase_if(renames, [](const auto& rename) { return rename.first == rename.second; });
    return LayoutSnapshot::of(layout, renames);
}

std::set<std::string> namesReferredToIn(const LayoutSnapshot& snapshot)
{
    std::set<std::string> names;
    Layout layout = snapshot.toLayout().value_or(Layout());
    forEachRecord(layout, [&](const PropertyTable& table, const Record& record) {
        forEachValue(table, record, [&](const Property& property, const Json& value) {
            if (property.names == Names::Entity)
                names.insert(value.get<std::string>());
        });
    });
    for (const Json& variant : snapshot.rest["variants"]) {
        for (const std::string& name : keysOf({memberOf(&variant, "entities")}))
            names.insert(name);
    }
    return names;
}

/// Brings back what one side deleted, with every reference to it, while the other began to refer to it.
void restoreWhatIsNeeded(LayoutSnapshot& merged, const LayoutSnapshot& ours, const LayoutSnapshot& theirs,
                         const NamesById& names, MergeSides sides, std::vector<MergeConflict>& conflicts)
{
    if (merged.entities.size() == merged.order.size())
        return;
    const std::set<std::string> needed = namesReferredToIn(merged);
    const std::set<std::string> byUs = namesReferredToIn(ours);
    const std::set<std::string> byThem = namesReferredToIn(theirs);
    for (const std::string& id : merged.order) {
        const std::string& name = names.at(id);
        const bool weKeptIt = ours.entity(id) != nullptr;
        if (merged.entity(id) || !needed.contains(name) || (weKeptIt ? byThem : byUs).contains(name))
            continue;
        const Json& entity = merged.entities[id] = *(weKeptIt ? ours : theirs).entity(id);
        conflicts.push_back({placeOfEntity(entity), "",
                             fmt::format("deleted in {} but referred to in {}; kept",
                                         weKeptIt ? sides.theirs : sides.ours, weKeptIt ? sides.ours : sides.theirs)});
    }
}

} // namespace

std::string MergeConflict::text() const
{
    return fmt::format("{}: {}{}{}", place, field, field.empty() ? "" : ": ", message);
}

Result<MergeResult> mergeLayouts(Layout base, Layout ours, Layout theirs, MergeSides sides)
{
    MergeResult result;
    if (const auto conflict = alignTurns(base, ours, theirs))
        result.conflicts.push_back(*conflict);
    alignVariantNames(base, ours, theirs, sides, result.conflicts);
    separateNamesakes(base, ours, theirs);
    const NamesById names = settleNames(base, ours, theirs, result);
    const LayoutSnapshot was = inSettledNames(base, base, names);
    const LayoutSnapshot our = inSettledNames(ours, base, names);
    const LayoutSnapshot their = inSettledNames(theirs, base, names);

    LayoutSnapshot merged;
    merged.rest = mergeValues({&was.rest, &our.rest, &their.rest}, {}, sides, result.conflicts).value_or(Json());
    merged.order = mergeOrder(was.order, our.order, their.order);
    for (const std::string& id : merged.order) {
        const ValueVersions versions{was.entity(id), our.entity(id), their.entity(id)};
        const ValuePath path{placeOfEntity(versions.ours ? *versions.ours : *versions.theirs), {}};
        if (auto entity = mergeValues(versions, path, sides, result.conflicts))
            merged.entities[id] = std::move(*entity);
    }
    restoreWhatIsNeeded(merged, our, their, names, sides, result.conflicts);
    std::erase_if(merged.order, [&](const std::string& id) { return !merged.entity(id); });
    for (const std::string& id : merged.order)
        merged.entities[id]["name"] = names.at(id);

    auto layout = merged.toLayout();
    if (!layout)
        return failIn("the merged layout", layout.error());
    result.layout = std::move(*layout);
    return result;
}

} // namespace garrison
