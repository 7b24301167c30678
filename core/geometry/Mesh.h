#pragma once

#include "core/base/Array.h"
#include "core/base/Math.h"

#include <string>

namespace garrison {

/// A named run of triangles: a node of a level, or a material slot of a model.
struct MeshPart {
    std::string name;
    int firstTriangle = 0;
    int triangleCount = 0;
    bool visible = true;
    bool collides = true;
    Vec3 colour{0.7f}; ///< The material's diffuse colour.
};

/// Triangles in metres, Y up, anticlockwise seen from the front. The parts cover the triangles, in order.
struct Mesh {
    Array<Vec3> vertices;
    Array<glm::ivec3> triangles;
    Array<MeshPart> parts;

    Vec3 corner(int triangle, int index) const { return vertices[triangles[triangle][index]]; }
    /// Twice as long as the triangle's area.
    Vec3 areaNormal(int triangle) const;
    const MeshPart& partOf(int triangle) const;
    Bounds bounds() const;
    /// The triangles of the parts that have the flag, as in `trianglesWhere(&MeshPart::collides)`.
    Array<int> trianglesWhere(bool MeshPart::*flag) const;
};

} // namespace garrison
