#include "core/import/Hulls.h"

#include "core/import/NodeNames.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

namespace garrison {

namespace {

/// By position, since files repeat a vertex for each face that has it.
using HullCorner = std::array<float, 3>;
using HullEdge = std::pair<HullCorner, HullCorner>;

HullEdge directedEdge(const Mesh& mesh, int triangle, int side)
{
    const Vec3 from = mesh.corner(triangle, side);
    const Vec3 to = mesh.corner(triangle, (side + 1) % 3);
    return {{from.x, from.y, from.z}, {to.x, to.y, to.z}};
}

HullEdge undirected(const HullEdge& edge)
{
    return std::minmax(edge.first, edge.second);
}

void flipTriangle(Mesh& mesh, int triangle)
{
    std::swap(mesh.triangles[triangle][1], mesh.triangles[triangle][2]);
}

/// Whether the triangles, which agree with their neighbours, enclose a volume. If so, turns them to face out of it.
bool faceOutward(Mesh& mesh, const Array<int>& piece)
{
    const Position apex(mesh.corner(piece[0], 0));
    Position opening(0);
    double area = 0;
    double volume = 0;
    for (const int triangle : piece) {
        const Position normal(mesh.areaNormal(triangle));
        opening += normal;
        area += glm::length(normal);
        volume += glm::dot(normal, Position(mesh.corner(triangle, 0)) - apex);
    }
    if (glm::length(opening) > 0.01 * area)
        return false;
    for (int i = 0; volume < 0 && i < piece.count(); ++i)
        flipTriangle(mesh, piece[i]);
    return true;
}

using HullEdges = std::map<HullEdge, Array<int>>; ///< The triangles on each edge.

void orientPieces(Mesh& mesh, int first, int end, const HullEdges& edges)
{
    Array<char> isReached(static_cast<std::size_t>(end - first));
    for (int start = first; start < end; ++start) {
        if (std::exchange(isReached[start - first], 1))
            continue;
        Array<int> piece{start};
        Array<int> flipped;
        for (int i = 0; i < piece.count(); ++i) {
            for (int side = 0; side < 3; ++side) {
                const HullEdge edge = directedEdge(mesh, piece[i], side);
                const Array<int>& sharers = edges.at(undirected(edge));
                const int other = sharers.count() == 2 ? sharers[sharers[0] == piece[i] ? 1 : 0] : piece[i];
                if (std::exchange(isReached[other - first], 1))
                    continue;
                piece.push_back(other);
                // Neighbours that face the same way run along their edge in opposite directions.
                if (std::ranges::any_of(std::array{0, 1, 2},
                                        [&](int k) { return directedEdge(mesh, other, k) == edge; }))
                    flipTriangle(mesh, flipped.emplace_back(other));
            }
        }
        if (!faceOutward(mesh, piece)) {
            for (const int triangle : flipped)
                flipTriangle(mesh, triangle);
        }
    }
}

/// One node may hold many hulls that share corners and faces. They are written one after another, so a hull ends where
/// the triangles so far leave no edge open.
void orientNode(Mesh& mesh, int first, int end)
{
    HullEdges edges;
    int open = 0;
    for (int triangle = first; triangle < end; ++triangle) {
        for (int side = 0; side < 3; ++side) {
            Array<int>& sharers = edges[undirected(directedEdge(mesh, triangle, side))];
            open += sharers.add(triangle) % 2 == 0 ? 1 : -1;
        }
        if (open == 0 || triangle + 1 == end) {
            orientPieces(mesh, std::exchange(first, triangle + 1), triangle + 1, edges);
            edges.clear();
        }
    }
}

} // namespace

void orientHulls(Mesh& mesh)
{
    for (auto part = mesh.parts.begin(); part != mesh.parts.end();) {
        const auto next =
            std::find_if(part, mesh.parts.end(), [&](const MeshPart& each) { return each.name != part->name; });
        if (isConvexHull(part->name))
            orientNode(mesh, part->firstTriangle,
                       next == mesh.parts.end() ? mesh.triangles.count() : next->firstTriangle);
        part = next;
    }
}

} // namespace garrison
