#pragma once

#include "core/base/Box.h"
#include "core/base/Random.h"
#include "core/geometry/Level.h"

#include <memory>
#include <span>

namespace garrison::test {

/// A floor whose top is at height 0.
inline Box floorOf(float width, float depth)
{
    return {{0, -1, 0}, {width, 1, depth}};
}

inline Mesh meshOf(std::span<const Box> blocks)
{
    constexpr int kFaces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    Mesh mesh;
    for (const Box& block : blocks) {
        const int first = mesh.vertices.count();
        for (int i = 0; i < 8; ++i) {
            const Vec3 corner(i & 1 ? 0.5f : -0.5f, i & 2 ? 1 : 0, i & 4 ? 0.5f : -0.5f);
            mesh.vertices.push_back(block.base + turned(corner * block.size, block.facing));
        }
        for (const auto& face : kFaces) {
            mesh.triangles.push_back(glm::ivec3(face[0], face[1], face[2]) + first);
            mesh.triangles.push_back(glm::ivec3(face[0], face[2], face[3]) + first);
        }
    }
    mesh.parts.push_back({"blocks", 0, mesh.triangles.count()});
    return mesh;
}

/// Level space is the space that the blocks are given in.
inline std::shared_ptr<const Level> levelOf(std::span<const Box> blocks)
{
    Level level{.mesh = meshOf(blocks)};
    level.bounds = level.mesh.bounds();
    level.rays = RayTree(level.mesh, level.mesh.trianglesWhere(&MeshPart::collides));
    return std::make_shared<const Level>(std::move(level));
}

inline Vec3 randomSpot(Random& random, float half)
{
    const float x = random.between(-half, half);
    return {x, 0, random.between(-half, half)};
}

/// A square floor strewn with turned walls, steps and platforms.
inline Array<Box> randomYard(Random& random, float width, int count)
{
    constexpr float kHeights[] = {0.3f, 1, 3, 3};
    Array<Box> blocks{floorOf(width, width)};
    for (int i = 0; i < count; ++i) {
        blocks.push_back({randomSpot(random, width / 2),
                          {random.between(0.3f, 3), kHeights[random.below(4)], random.between(1, 9)},
                          facingOf(random.between(0, 360))});
    }
    return blocks;
}

} // namespace garrison::test
