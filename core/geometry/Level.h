#pragma once

#include "core/base/Turn.h"
#include "core/geometry/Mesh.h"
#include "core/geometry/RayTree.h"

#include <cstdint>

namespace garrison {

/// A level's triangles, and rays against those that collide.
///
/// The triangles are in level space: floats measured from `origin`, a point near their middle, so that a level far
/// from the world's origin keeps its precision. Layouts, scenarios and output are in world space.
struct Level {
    Position origin{0};
    Mesh mesh;
    Bounds bounds;
    RayTree rays;
    /// For each mesh file, what would take it to where engines put it. No turn if its source has a `forward`.
    Array<Turn> turnsToEngines;

    /// Takes a mesh whose vertices are measured from `offset` in world space, and moves it to level space.
    static Level fromMesh(Mesh mesh, Position offset = Position(0));

    Vec3 toLevel(Position world) const { return Vec3(world - origin); }
    Position toWorld(Vec3 level) const { return Position(level) + origin; }

    /// Whether the point is inside a closed solid, which is how a level's walls and rocks are usually built.
    bool isInsideSolid(Vec3 point) const;
};

} // namespace garrison
