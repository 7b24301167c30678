#pragma once

#include "core/geometry/Mesh.h"
#include "core/import/NodeRoles.h"

#include <glm/mat3x3.hpp>

namespace garrison {

/// The parts of a mesh file that have one name.
struct NodeShape {
    std::vector<const MeshPart*> parts;
    Bounds bounds; ///< In metres, Y up.

    void add(const Mesh& mesh, const MeshPart& part, const glm::dmat3& conversion);
    /// The longest side.
    float extent() const;
};

/// Zero if they touch.
float gapBetween(const Bounds& a, const Bounds& b);

/// For each node, whether it is a sky, a backdrop or neither, by its shape and where it lies. Scenery is large, is no
/// floor, and stays well clear of the level. A room is told from a sky by the things that stand in it or meet its
/// walls.
Array<LeftOut> findScenery(const Mesh& mesh, const glm::dmat3& conversion, const Array<const NodeShape*>& nodes);

} // namespace garrison
