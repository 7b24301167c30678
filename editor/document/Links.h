#pragma once

// References between entities, as the property tables describe them.

#include "core/base/Array.h"
#include "core/layout/EntityReferences.h"

namespace garrison {

/// One entity naming another. Both are indices into the layout's entities.
struct EntityLink {
    int from = kNone;
    int to = kNone;
    std::string_view field; ///< The field of `from` that holds the name, or "with" for what an order names.
    bool isCall = false; ///< `from` acts on `to`. Otherwise it listens to it or uses it, as with a volume.

    /// The entity that the link's arrow starts at: the caller, or what is listened to.
    int cause() const { return isCall ? from : to; }
    int effect() const { return isCall ? to : from; }
};

/// When and what `caller` tells `other`, as in "on alert: go to roof", or the order that names it. Empty for a
/// plain call.
std::string captionOf(const Entity& caller, const Entity& other);

/// Makes `from` name `to` in the field that suits their kinds best, and sets the mode or trigger that puts the field
/// to use. False if `from` has no such field.
bool connectTo(Entity& from, const Entity& to);

} // namespace garrison
