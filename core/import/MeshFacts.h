#pragma once

#include "core/base/Math.h"
#include "core/base/Progress.h"
#include "core/import/NodeRoles.h"

namespace garrison {

struct NodeFacts : NodeVerdict {
    std::string name;
    int triangles = 0;
    Bounds bounds; ///< In metres, Y up, from MeshFacts::origin.
};

/// What a designer needs to know of a mesh file to choose its unit, axes and node roles.
struct MeshFacts {
    std::optional<LengthUnit> declaredUnit;
    std::string declaredUp; ///< As in "Z" or "-X". Empty if the file does not say.
    std::string declaredForward; ///< Likewise.
    Position origin{0};
    double extent = 0; ///< The longest side of the nodes that are not ignored, in the file's unit.
    std::vector<NodeFacts> nodes; ///< Those with triangles, by name.

    /// The named unit that brings the extent nearest to that of a usual level.
    LengthUnit likeliestUnit() const;
};

/// Works for a file that is past a level's limits too, since ignoring a node may be the cure.
Result<MeshFacts> describeMesh(const MeshSource& source, const Progress& progress = {});

} // namespace garrison
