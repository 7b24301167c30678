#pragma once

// A key is a switch that locks need. The simulation knows no difference, and the editor goes by a tag.

#include "editor/document/Document.h"

namespace garrison {

/// A switch with the tag "key", which a respawn does not take back.
Entity makeKey();
bool hasKeyTag(const Entity& entity);
/// Whether it has the tag, or is a switch that does nothing but be needed.
bool looksLikeAKey(const Entity& entity, bool isNeeded);
/// Makes the door's lock need the key. A door without one gets one, on the key's side. It is one undo step.
void lockDoor(Document& document, int key, int door);

} // namespace garrison
