#include "core/geometry/Mesh.h"

#include <algorithm>

namespace garrison {

Vec3 Mesh::areaNormal(int triangle) const
{
    return glm::cross(corner(triangle, 1) - corner(triangle, 0), corner(triangle, 2) - corner(triangle, 0));
}

const MeshPart& Mesh::partOf(int triangle) const
{
    return *std::prev(std::ranges::upper_bound(parts, triangle, {}, &MeshPart::firstTriangle));
}

Bounds Mesh::bounds() const
{
    Bounds result;
    for (const glm::ivec3 triangle : triangles) {
        for (int i = 0; i < 3; ++i)
            result.add(vertices[triangle[i]]);
    }
    return result;
}

Array<int> Mesh::trianglesWhere(bool MeshPart::*flag) const
{
    Array<int> result;
    for (const MeshPart& part : parts) {
        for (int i = 0; part.*flag && i < part.triangleCount; ++i)
            result.push_back(part.firstTriangle + i);
    }
    return result;
}

} // namespace garrison
