#pragma once

// A record's overrides: an object with some of its fields, as a variant holds them. A nested record is overridden
// field by field, and a list as a whole.

#include "core/layout/Property.h"

namespace garrison {

/// Whether the field is the same in every variant, as an entity's name is.
bool isSharedField(const PropertyTable& table, std::string_view field);

struct RefusedOverride {
    std::string field;
    std::string message; ///< Starts with the field's name.
};

/// Leaves out, and gives, those that the table refuses.
std::vector<RefusedOverride> applyOverrides(const PropertyTable& table, Record& record, const Json& overrides);

/// Notes in `overrides` each field that differs between `before` and `after`, or drops it if it is now as in `plain`.
/// Shared fields are passed over.
void noteOverrides(const PropertyTable& table, const Record& plain, const Record& before, const Record& after,
                   Json& overrides);

/// For overrides that made `before`: gives those that are there the values of `after`, and adds none.
void refreshOverrides(const PropertyTable& table, const Record& before, const Record& after, Json& overrides);

} // namespace garrison
