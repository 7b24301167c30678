#include "core/layout/Layout.h"

#include "core/layout/Loadout.h"

#include <algorithm>

namespace garrison {

Definitions Layout::allDefinitions() const
{
    Definitions all = builtInDefinitions();
    for (const IncludedFile& file : includes)
        all.overlay(file.definitions);
    all.overlay(definitions);
    return all;
}

std::set<std::string, std::less<>> Layout::enemyTypesInPlay() const
{
    std::set<std::string, std::less<>> names;
    for (const auto& entry : definitions.enemyTypes)
        names.insert(entry.first);
    for (const IncludedFile& file : includes) {
        for (const auto& entry : file.definitions.enemyTypes)
            names.insert(entry.first);
    }
    for (const Entity& entity : entities) {
        if (const auto* placer = entity.as<Placer>();
            placer && findNamed(builtInDefinitions().enemyTypes, placer->enemy))
            names.insert(placer->enemy);
    }
    return names;
}

const Entity* Layout::find(std::string_view name) const
{
    const auto found = std::ranges::find(entities, name, &Entity::name);
    return found == entities.end() ? nullptr : &*found;
}

bool Layout::leavesOut(const Entity& entity) const
{
    return !entity.onlyIn.empty() && std::ranges::count(entity.onlyIn, variantName()) == 0;
}

std::optional<EnemyType> resolveEnemy(const Placer& placer, const Definitions& definitions)
{
    const EnemyType* found = findNamed(definitions.enemyTypes, placer.enemy);
    if (!found)
        return std::nullopt;
    EnemyType type = *found;
    const auto prefer = [](std::string& name, const std::string& other) { name = other.empty() ? name : other; };
    if (const SpecialSlot* slot = specialSlotOf(*found, placer.mode)) {
        prefer(type.abilitySet, slot->abilitySet);
        prefer(type.aiRules, slot->aiRules);
    }
    prefer(type.abilitySet, placer.abilitySet.value_or(""));
    prefer(type.aiRules, placer.aiRules.value_or(""));
    prefer(type.faction, placer.faction.value_or(""));
    type.aiRange = placer.aiRange.value_or(type.aiRange);
    type.noticeRange = placer.noticeRange.value_or(type.resolvedNoticeRange());
    return type;
}

} // namespace garrison
