#pragma once

// Comparing the JSON of two versions.

#include "core/layout/Property.h"

#include <nlohmann/json.hpp>

namespace garrison {

/// Keys or ids, in order. They are views, so what they came from must outlive the list.
using KeyList = std::vector<std::string_view>;

/// Adds the fields that the record leaves out, and those that its nested records do.
void fillDefaults(const PropertyTable& table, Json& record);
/// The same for one field.
void fillDefault(const PropertyTable& table, const Property& property, Json& record);

/// The member of an object, or null if either is missing.
const Json* memberOf(const Json* object, std::string_view key);
/// Whether both are missing or they hold the same, in whatever order their keys are.
bool sameValue(const Json* a, const Json* b);
/// The keys of all the objects, each once.
KeyList keysOf(std::initializer_list<const Json*> objects);

/// Where in a layout a value is, in the words of messages.
struct ValuePath {
    std::string place; ///< An entity, a definition, or a top-level key.
    std::string field; ///< With dots, as in "nav.cell_size".
    /// Where it is among the variants. In a Section and in Overrides, a missing object means an empty one.
    enum class InVariants { No, Variant, Section, Overrides } inVariants = InVariants::No;

    bool isEmptyIfMissing() const { return inVariants == InVariants::Section || inVariants == InVariants::Overrides; }
    ValuePath operator/(std::string_view key) const;
};

/// A list whose items go by a name, as a set's abilities do, as an object with every default written out.
/// Empty for any other value, and if two items share a name.
std::optional<Json> itemsByName(const Json* list, const ValuePath& path);

} // namespace garrison
