#pragma once

#include "core/layout/Entity.h"

namespace garrison {

/// An entity naming another.
struct Reference {
    std::string_view field;
    std::string name;
    bool isCall = false;

    bool operator==(const Reference&) const = default;
};

std::vector<Reference> referencesOf(const Entity& entity);
/// Takes the names for which `isGone` is true out of the entity's fields and lists.
void dropReferences(Entity& entity, const std::function<bool(const std::string&)>& isGone);

} // namespace garrison
