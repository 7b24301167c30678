#pragma once

#include "core/layout/References.h"

#include <nlohmann/json.hpp>

#include <unordered_map>

namespace garrison {

/// A layout in the shape in which versions are compared: JSON with every default written out, and entities by id.
struct LayoutSnapshot { // NOLINT(bugprone-exception-escape): a null Json is made without throwing.
    Json rest; ///< All but the entities.
    std::vector<std::string> order;
    std::unordered_map<std::string, Json> entities;

    /// `renames` are applied to references only.
    static LayoutSnapshot of(Layout layout, const Renames& renames);
    Result<Layout> toLayout() const;

    /// Null if there is none.
    const Json* entity(const std::string& id) const;
};

/// The member of an object, or null if either is missing.
const Json* memberOf(const Json* object, const std::string& key);
/// Whether both are missing or they hold the same, in whatever order their keys are.
bool sameValue(const Json* a, const Json* b);
/// The keys of all the objects, each once.
std::vector<std::string> keysOf(std::initializer_list<const Json*> objects);

/// As in `placer "guard"`.
std::string placeOfEntity(const Json& entity);
/// Where in a layout a value is, in the words of messages.
struct ValuePath {
    std::string place; ///< An entity, a definition, or a top-level key.
    std::string field; ///< With dots, as in "nav.cell_size".
    /// Where it is among the variants. In a Section and in Overrides, a missing object means an empty one.
    enum class InVariants { No, Variant, Section, Overrides } inVariants = InVariants::No;

    bool isEmptyIfMissing() const { return inVariants == InVariants::Section || inVariants == InVariants::Overrides; }
    ValuePath operator/(const std::string& key) const;
};

/// A list whose items go by a name, as a set's abilities do, as an object with every default written out.
/// Empty for any other value, and if two items share a name.
std::optional<Json> itemsByName(const Json* list, const ValuePath& path);

} // namespace garrison
