#pragma once

#include "core/base/Turn.h"
#include "core/layout/Layout.h"

namespace garrison {

/// Turns every position and facing that the layout holds: its entities with their routes and links, its variants, its
/// scenarios, its bake bounds and its bookmarks. The level and included files are left as they are.
void turnLayout(Layout& layout, const Turn& turn);

} // namespace garrison
