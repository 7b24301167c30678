#include "core/store/merge/SettleNames.h"

namespace garrison {

void separateNamesakes(Layout& theirs, IndexedVersions& in)
{
    std::vector<std::pair<Entity*, std::string>> newIds;
    for (Entity& entity : theirs.entities) {
        const Entity* twin = in.base[entity.id] ? nullptr : in.ours[entity.id];
        if (!twin || *twin == entity || entity.id != idFromName(entity.name))
            continue;
        std::string id = entity.id;
        while (in.base[id] || in.ours[id] || in.theirs[id])
            id = idFromName(id.append(entity.name));
        newIds.emplace_back(&entity, std::move(id));
    }
    for (auto& [entity, id] : newIds)
        entity->id = std::move(id);
    if (!newIds.empty())
        in.theirs = EntityIndex(theirs);
}

NamesById settleNames(const Layout& base, const Layout& ours, const Layout& theirs, const IndexedVersions& in,
                      std::vector<std::pair<std::string, std::string>>& renamed)
{
    const auto wantedBy = [&](std::string_view id) -> const std::string& {
        const Entity* was = in.base[id];
        const Entity* our = in.ours[id];
        const Entity* their = in.theirs[id];
        return (their && (!our || (was && our->name == was->name)) ? their : (our ? our : was))->name;
    };
    const auto isDeleted = [&](std::string_view id) { return in.base[id] && (!in.ours[id] || !in.theirs[id]); };

    NamesById names(ours.entities.size());
    std::unordered_set<std::string_view> taken(ours.entities.size());
    KeyList displaced;
    const auto claim = [&](const Layout& layout, auto isTurnOf) {
        for (const Entity& entity : layout.entities) {
            if (names.contains(entity.id) || !isTurnOf(entity))
                continue;
            const std::string& name = names[entity.id] = wantedBy(entity.id);
            if (!taken.insert(name).second)
                displaced.emplace_back(entity.id);
        }
    };
    claim(ours, [&](const Entity& entity) { return !isDeleted(entity.id) && wantedBy(entity.id) == entity.name; });
    claim(theirs, [&](const Entity& entity) { return !isDeleted(entity.id); });
    claim(base, [](const Entity&) { return true; });

    for (const std::string_view id : displaced) {
        const std::string given = uniqueName(names[id], [&](const std::string& name) { return taken.contains(name); });
        if (!isDeleted(id))
            renamed.emplace_back(names[id], given);
        taken.insert(names[id] = given);
    }
    return names;
}

Renames renamesOf(const Layout& version, const Layout& base, const NamesById& names)
{
    // The base goes first for the sake of a reference left dangling by a deletion, which still means what it did.
    Renames renames;
    for (const Layout* layout : {&base, &version}) {
        for (const Entity& entity : layout->entities) {
            if (const std::string& settled = names.at(entity.id); settled != entity.name)
                renames[entity.name] = settled;
            else
                renames.erase(entity.name);
        }
    }
    return renames;
}

} // namespace garrison
