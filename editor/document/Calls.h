#pragma once

// What a call means to the entity that gets it.

#include "editor/document/Document.h"

namespace garrison {

/// If `caller` spawns `called`, a placer that would already have spawned by distance, makes it wait for the call.
void waitForCall(const Entity& caller, Entity& called);
/// As Document::editEntities, and in the same undo step the placers that the change starts to call wait for it.
/// Gives the names of those whose trigger changed.
QStringList editCallers(Document& document, const QString& title, const std::vector<int>& indices,
                        const std::function<void(Entity&)>& change);

} // namespace garrison
