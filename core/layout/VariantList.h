#pragma once

// Changes to the variants themselves. Each takes the layout with all its variants.

#include "core/layout/Variants.h"

namespace garrison {

/// Removes the target's overrides from every variant.
void dropOverrides(Layout& layout, const OverrideTarget& target);
/// From every variant, with their overrides. References to them are left to the caller.
void removeEntities(Layout& layout, const std::function<bool(const Entity&)>& isGone);
/// Lets the plain value show through again, or all of the target's if `field` is empty.
void revertOverride(Layout& layout, std::string_view name, const OverrideTarget& target, const std::string& field = {});

/// What is wrong with that as the name of a new variant.
Result<> checkVariantName(const Layout& layout, const std::string& name);
/// Adds one that starts as `model` is, with the same entities.
void addVariant(Layout& layout, const std::string& name, std::string_view model);
/// Also removes its scenarios, and the entities that are in no other. References to those are left to the caller.
void removeVariant(Layout& layout, const std::string& name);
/// Puts an entity into a variant or leaves it out. False, with nothing changed, if it would then be in none.
bool setInVariant(const Layout& layout, Entity& entity, std::string_view name, bool isIn);

} // namespace garrison
