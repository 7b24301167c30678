#pragma once

#include "core/layout/References.h"
#include "core/store/merge/Values.h"

#include <unordered_map>
#include <unordered_set>

namespace garrison {

/// The entities of a layout that outlives it, and whose ids stay as they are.
class EntityIndex {
public:
    explicit EntityIndex(const Layout& layout);

    /// Null if there is none.
    const Entity* operator[](std::string_view id) const;

private:
    std::unordered_map<std::string_view, const Entity*> m_byId;
};

/// A layout in the shape in which versions are compared. Entities are many and few of them differ, so they stay the
/// structs of the layout that they came from, which must outlive the snapshot.
struct LayoutSnapshot { // NOLINT(bugprone-exception-escape): a null Json is made without throwing.
    Json rest; ///< All but the entities, with every default written out.
    std::vector<const Entity*> entities;

    /// Applies `renames` to the layout's references, and not to the entities' own names.
    static LayoutSnapshot of(Layout& layout, const Renames& renames);
    /// Checks `rest`, and takes the entities as they are.
    Result<Layout> toLayout() const;

    KeyList ids() const;
    /// The names of the entities that anything refers to, or that a variant overrides.
    std::unordered_set<std::string> namesReferredTo() const;
};

/// Whether both are missing or they are equal.
bool isEqual(const Entity* a, const Entity* b);

/// Versions of one entity as JSON, in which a field that any of them sets is written out in all.
class EntityValues {
public:
    /// Takes null for a version that lacks the entity.
    EntityValues(std::initializer_list<const Entity*> versions);

    /// Null if that version lacks it.
    const Json* operator[](std::size_t version) const;
    /// Reads what was put together from the versions' fields.
    static Result<Entity> read(const Json& json);

private:
    std::vector<Json> m_values;
};

/// As in `placer "guard"`.
std::string placeOfEntity(const Entity& entity);

} // namespace garrison
