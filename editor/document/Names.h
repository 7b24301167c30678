#pragma once

// The names that a field can be given.

#include "editor/document/Document.h"

#include <QStringList>

namespace garrison {

/// Whether the property may name this entity.
bool accepts(const Property& property, const Entity& entity);
/// Sorted.
QStringList namesFor(const Document& document, const Property& property);
/// Those of the abilities that a placer's enemy can come to have. Empty for any other entity.
QStringList abilitiesOf(const Document& document, const Entity& entity);
/// Whether it is the `name` of a consideration or of a step.
bool namesAVariable(const Property& property);
QStringList factionsOf(const Document& document);
bool isDangling(const Document& document, Names what, const std::string& name);

/// What a placer's unset override stands for: its enemy type's value. Null for any other field.
Json inheritedValue(const Document& document, const Entity& entity, const Property& property);

} // namespace garrison
