#pragma once

#include "core/layout/Definitions.h"
#include "core/layout/Entity.h"
#include "core/layout/LevelSource.h"
#include "core/layout/Settings.h"

#include <set>

namespace garrison {

/// A file of definitions that a layout names, and what was in it when it was last read.
struct IncludedFile {
    std::string path;
    Definitions definitions;
    std::string error; ///< Why it could not be read, if so.

    bool operator==(const IncludedFile&) const = default;
};

/// What the plain layout is called among its variants.
inline constexpr std::string_view kDefaultVariant = "default";

/// Everything that a designer authors for one level.
///
/// Paths are absolute while a layout is in memory, and relative in its file.
struct Layout : Record {
    LevelSource level;
    Settings settings;
    std::vector<IncludedFile> includes;
    Definitions definitions;
    std::vector<Entity> entities;
    /// What the editor keeps with the layout: layers, camera bookmarks, export targets. The simulation never reads it.
    JsonObject editor;
    /// Each one's overrides, as in the file. Nothing that runs a layout reads them: see resolveVariant().
    Named<JsonObject> variants;
    /// Which variant this is, if it was resolved from a layout that has any.
    std::string variant;

    /// The built-in definitions, overlaid with each included file's and then the layout's own.
    Definitions allDefinitions() const;
    /// The enemy types that a game may add: those that it or its includes define, and those that its placers name.
    std::set<std::string, std::less<>> enemyTypesInPlay() const;
    const Entity* find(std::string_view name) const;
    std::string_view variantName() const { return variant.empty() ? kDefaultVariant : variant; }
    /// Whether the entity is only in other variants than this one.
    bool leavesOut(const Entity& entity) const;

    bool operator==(const Layout&) const = default;
};

/// A placer's enemy type with its special slot and the placer's overrides applied. Empty if there is no such type.
std::optional<EnemyType> resolveEnemy(const Placer& placer, const Definitions& definitions);

} // namespace garrison
