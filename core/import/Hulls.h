#pragma once

#include "core/geometry/Mesh.h"

namespace garrison {

/// Makes each closed piece of a convex collision node face outward. Engines take only a hull's corners, so they write
/// its faces either way round: Unreal mostly inside out, and not the same way throughout a file.
void orientHulls(Mesh& mesh);

} // namespace garrison
