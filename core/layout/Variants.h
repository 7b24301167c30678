#pragma once

// One layout serves easy, hard and co-op. All that runs, judges or exports a layout takes one variant of it, resolved.

#include "core/layout/Layout.h"

#include <functional>

namespace garrison {

/// Whether it has variants, or an entity that is only in some. If not, resolving it changes nothing.
bool usesVariants(const Layout& layout);
/// The plain layout's first.
std::vector<std::string> variantNames(const Layout& layout);

/// What a variant's overrides are for.
struct OverrideTarget {
    std::string section; ///< "settings", "entities", or a section of definitions.
    std::string name; ///< Empty for the settings.
};

/// An override that has no effect.
struct VariantFault {
    enum class Sort { BadValue, NoSuchTarget, UnknownSection };

    Sort sort = Sort::BadValue;
    OverrideTarget target;
    std::string field; ///< Empty if it is all of the target's.
    std::string message;

    /// The message, after the target.
    std::string text() const;
};

/// The layout as it is in one variant, or in the plain one if `name` is empty. It has no variants of its own, and
/// knows its name. The entities that are left out of it keep their places, disabled. A faulty override is passed over,
/// and added to `faults`. It fails only if there is no such variant, and then lists those that there are.
Result<Layout> resolveVariant(Layout layout, std::string_view name, std::vector<VariantFault>* faults = nullptr);

/// Checks the shape alone, so that a layout with a mistake in one variant's values still opens.
Result<Named<JsonObject>> variantsFromJson(const Json& json);
Json variantsToJson(const Named<JsonObject>& variants);

/// A target's overrides among those of one variant. Empty if it has none.
Json overridesOf(const Json& variant, const OverrideTarget& target);
/// Leaves no empty object behind.
void setOverrides(Json& variant, const OverrideTarget& target, Json overrides);
/// The key of the section that holds things of that sort, or null if a variant has none.
const char* sectionOf(Names what);

/// Calls `visit` for each target of each variant, with a record that has the overridden values and otherwise defaults.
/// What it does to the overridden values is kept.
void rewriteOverrides(Layout& layout, const std::function<void(const PropertyTable&, Record&)>& visit);
/// The same for entities alone, each of which has its name too.
void rewriteEntityOverrides(Layout& layout, const std::function<void(Entity&)>& visit);
/// Gives the overrides in a section of one variant to the new names of their targets.
void renameTargets(Json& variant, const char* section, const Named<std::string>& renames);

} // namespace garrison
