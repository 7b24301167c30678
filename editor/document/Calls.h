#pragma once

// What a call means to the entity that gets it.

#include "editor/document/Document.h"

namespace garrison {

/// If `caller` spawns `called`, a placer that would already have spawned by distance, makes it wait for the call.
void waitForCall(const Entity& caller, Entity& called);
/// Gives each call that `caller` has gained or turned to another target since it was `before`, and whose verb would do
/// nothing there, one that does something.
void fitVerbs(const Document& document, const Entity& before, Entity& caller);
/// As Document::editEntities, with fitVerbs(). In the same undo step, the placers that the change starts to call wait
/// for it.
/// Gives the names of those whose trigger changed.
QStringList editCallers(Document& document, const QString& title, const std::vector<int>& indices,
                        const std::function<void(Entity&)>& change);

} // namespace garrison
