#pragma once

// The way back from a resolved layout: edits to it become a variant's overrides.

#include "core/layout/Variants.h"

namespace garrison {

/// `edited` is what resolveVariant() gave for `name`, and has since been changed. Makes the same changes to `layout`,
/// and to no field that was left alone. Entities go by id.
///
/// In the plain variant they are plain edits. Renames and deletions reach the other variants' overrides, and so does
/// moving or turning several entities together. A deleted entity stays in the others if its `only_in` names them, or if
/// an override refers to it.
/// In another, a changed field becomes an override, or stops being one if it has the plain value again. A new entity is
/// only in that variant, and a deleted one is only in the others. What variants share changes for all: names, layers,
/// `only_in`, the level, scenarios, and which definitions there are.
void keepVariantEdits(Layout& layout, std::string_view name, const Layout& edited);
/// Resolves, changes and keeps. A change to the level is made to `layout` itself, since all variants turn with it.
void editVariant(Layout& layout, std::string_view name, const std::function<void(Layout&)>& change);

} // namespace garrison
