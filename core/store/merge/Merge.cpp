#include "core/store/merge/Merge.h"

#include "core/store/merge/AlignTurns.h"
#include "core/store/merge/MergeValues.h"
#include "core/store/merge/SettleNames.h"
#include "core/store/merge/VariantRenames.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

namespace garrison {

namespace {

/// What becomes of an entity that either side has.
struct EntityFate {
    const Entity* ours;
    const Entity* theirs;
    const Entity* merged; ///< Null if it is deleted.
};

/// Ours with their edits, if the two changed different properties. It is what mergeValues() would give, several times
/// as quickly. Empty for all that takes judgement.
std::optional<Entity> withSeparateEdits(const Entity& base, const Entity& ours, const Entity& theirs)
{
    const auto isAlike = [&](const Entity& side) { return side.kind() == base.kind() && side.unknown == base.unknown; };
    if (!isAlike(ours) || !isAlike(theirs))
        return std::nullopt;
    Entity merged = ours;
    for (const Property& property : base.table().properties) {
        const Json was = property.get(base, Notation::Changed);
        const Json our = property.get(ours, Notation::Changed);
        const Json their = property.get(theirs, Notation::Changed);
        if (our == was && their == was)
            continue;
        // Keys in another order are no edit.
        if ((our != was && their != was) || sameValue(&our, &their))
            return std::nullopt;
        if (our == was)
            property.assign(merged, their);
    }
    return merged;
}

/// Null if the entity is deleted. One that is no side's own is put in `made`.
Result<const Entity*> mergeEntity(const Entity* base, const Entity* ours, const Entity* theirs, MergeSides sides,
                                  std::deque<Entity>& made, std::vector<MergeConflict>& conflicts)
{
    if (isEqual(base, theirs) || isEqual(ours, theirs))
        return ours;
    const bool isOursUntouched = isEqual(base, ours);
    if (base && ours && theirs) {
        if (std::optional<Entity> both = withSeparateEdits(*base, *ours, *theirs))
            return isOursUntouched && *both != *ours ? theirs : &made.emplace_back(std::move(*both));
    } else if (isOursUntouched) {
        return theirs;
    }
    const EntityValues values{base, ours, theirs};
    const ValuePath path{placeOfEntity(ours ? *ours : *theirs), {}};
    const std::optional<Json> merged = mergeValues({values[0], values[1], values[2]}, path, sides, conflicts);
    if (!merged)
        return nullptr;
    return EntityValues::read(*merged).map(
        [&](Entity entity) -> const Entity* { return &made.emplace_back(std::move(entity)); });
}

std::vector<const Entity*> survivorsOf(const std::vector<EntityFate>& fates)
{
    std::vector<const Entity*> survivors;
    for (const EntityFate& fate : fates) {
        if (fate.merged)
            survivors.push_back(fate.merged);
    }
    return survivors;
}

/// Brings back what one side deleted, with every reference to it, while the other began to refer to it.
void restoreWhatIsNeeded(std::vector<EntityFate>& fates, const LayoutSnapshot& merged, const LayoutSnapshot& ours,
                         const LayoutSnapshot& theirs, const NamesById& names, MergeSides sides,
                         std::vector<MergeConflict>& conflicts)
{
    if (merged.entities.size() == fates.size())
        return;
    const std::unordered_set<std::string> needed = merged.namesReferredTo();
    std::array<std::optional<std::unordered_set<std::string>>, 2> referredToBySide;
    for (EntityFate& fate : fates) {
        const bool weKeptIt = fate.ours != nullptr;
        const Entity* kept = weKeptIt ? fate.ours : fate.theirs;
        if (fate.merged || !needed.contains(names.at(kept->id)))
            continue;
        auto& byDeleter = referredToBySide[weKeptIt ? 1 : 0];
        if (!byDeleter)
            byDeleter = (weKeptIt ? theirs : ours).namesReferredTo();
        if (byDeleter->contains(names.at(kept->id)))
            continue;
        fate.merged = kept;
        conflicts.push_back({placeOfEntity(*kept), "",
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
    IndexedVersions in{EntityIndex(base), EntityIndex(ours), EntityIndex(theirs)};
    separateNamesakes(theirs, in);
    const NamesById names = settleNames(base, ours, theirs, in, result.renamed);
    // With references in the merged names, a rename is no change to those that refer to it.
    const LayoutSnapshot was = LayoutSnapshot::of(base, renamesOf(base, base, names));
    const LayoutSnapshot our = LayoutSnapshot::of(ours, renamesOf(ours, base, names));
    const LayoutSnapshot their = LayoutSnapshot::of(theirs, renamesOf(theirs, base, names));

    LayoutSnapshot merged;
    merged.rest = mergeValues({&was.rest, &our.rest, &their.rest}, {}, sides, result.conflicts).value_or(Json());
    std::deque<Entity> made;
    const auto withSettledName = [&](const Entity* entity) {
        if (!entity || entity->name == names.at(entity->id))
            return entity;
        made.emplace_back(*entity).name = names.at(entity->id);
        return &std::as_const(made).back();
    };
    std::vector<EntityFate> fates;
    for (const std::string_view id : mergeOrder(was.ids(), our.ids(), their.ids())) {
        EntityFate& fate = fates.emplace_back(EntityFate{in.ours[id], in.theirs[id], nullptr});
        const auto entity = mergeEntity(in.base[id], fate.ours, fate.theirs, sides, made, result.conflicts);
        if (!entity)
            return failIn("the merged layout", entity.error());
        fate.merged = withSettledName(*entity);
    }
    merged.entities = survivorsOf(fates);
    restoreWhatIsNeeded(fates, merged, our, their, names, sides, result.conflicts);
    merged.entities = survivorsOf(fates);
    std::ranges::transform(merged.entities, merged.entities.begin(), withSettledName);

    auto layout = merged.toLayout();
    if (!layout)
        return failIn("the merged layout", layout.error());
    result.layout = std::move(*layout);
    return result;
}

} // namespace garrison
