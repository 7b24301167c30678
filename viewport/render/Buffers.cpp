#include "viewport/render/Buffers.h"

#include <algorithm>
#include <cstddef>
#include <tuple>

namespace garrison {

namespace {

constexpr int kChunksPerSide = 8;
/// On a finer mesh the creases would be noise, and slow to find.
constexpr int kMostCreasedTriangles = 300'000;
constexpr float kCreaseCosine = 0.87f; // 30°

struct FaceVertex {
    Vec3 position;
    PackedNormal normal;
    Colour colour; ///< Its alpha is the number of its part.
};

struct LineVertex {
    Vec3 position;
    Colour colour;
    Vec2 style; ///< Width in pixels, and 1 if dashed.
    PackedNormal left{}; ///< For a crease: the faces on either side.
    PackedNormal right{};
};

struct InstanceRow {
    Vec3 position;
    Vec2 facing;
    Vec3 scale;
    float opacity;
    Colour tint;
    std::uint32_t hiddenParts;
    Bend bend;
};

void addFace(std::vector<FaceVertex>& vertices, const Mesh& mesh, int triangle)
{
    const MeshPart& part = mesh.partOf(triangle);
    const auto byte = [](float share) { return static_cast<std::uint8_t>(std::clamp(share, 0.0f, 1.0f) * 255); };
    const auto number = static_cast<std::uint8_t>(std::min<std::ptrdiff_t>(&part - mesh.parts.data(), 255));
    const Colour colour{byte(part.colour.x), byte(part.colour.y), byte(part.colour.z), number};
    const PackedNormal normal = packNormal(mesh.areaNormal(triangle));
    for (int corner = 0; corner < 3; ++corner)
        vertices.push_back({mesh.corner(triangle, corner), normal, colour});
}

void uploadFaces(VertexArray& array, const std::vector<FaceVertex>& vertices)
{
    array.upload(vertices,
                 {{0, 3, GL_FLOAT, offsetof(FaceVertex, position)},
                  {1, 3, GL_BYTE, offsetof(FaceVertex, normal)},
                  {2, 4, GL_UNSIGNED_BYTE, offsetof(FaceVertex, colour)}});
}

void uploadLines(VertexArray& array, const std::vector<LineVertex>& vertices)
{
    array.upload(vertices,
                 {{0, 3, GL_FLOAT, offsetof(LineVertex, position)},
                  {1, 4, GL_UNSIGNED_BYTE, offsetof(LineVertex, colour)},
                  {2, 2, GL_FLOAT, offsetof(LineVertex, style)},
                  {3, 3, GL_BYTE, offsetof(LineVertex, left)},
                  {4, 3, GL_BYTE, offsetof(LineVertex, right)}});
}

/// The edges where faces meet at an angle. Corners are matched by position, since files repeat them at every seam.
std::vector<LineVertex> findCreases(const Mesh& mesh, const Array<int>& triangles)
{
    struct Edge {
        std::array<float, 6> ends;
        Vec3 normal;
    };
    std::vector<Edge> edges;
    for (const int triangle : triangles) {
        const Vec3 normal = mesh.areaNormal(triangle);
        for (int corner = 0; corner < 3 && lengthSquared(normal) > 1e-12f; ++corner) {
            Vec3 a = mesh.corner(triangle, corner);
            Vec3 b = mesh.corner(triangle, (corner + 1) % 3);
            if (std::tie(b.x, b.y, b.z) < std::tie(a.x, a.y, a.z))
                std::swap(a, b);
            edges.push_back({{a.x, a.y, a.z, b.x, b.y, b.z}, glm::normalize(normal)});
        }
    }
    std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) { return a.ends < b.ends; });

    std::vector<LineVertex> lines;
    for (auto first = edges.begin(); first != edges.end();) {
        const auto last = std::find_if(first, edges.end(), [&](const Edge& edge) { return edge.ends != first->ends; });
        const auto bent = std::find_if(first, last, [&](const Edge& edge) {
            return std::abs(glm::dot(edge.normal, first->normal)) < kCreaseCosine;
        });
        for (std::size_t end = 0; end < 6 && bent != last; end += 3) {
            const Vec3 position(first->ends[end], first->ends[end + 1], first->ends[end + 2]);
            lines.push_back(
                {position, {22, 25, 32, 130}, {1.1f, 0}, packNormal(first->normal), packNormal(bent->normal)});
        }
        first = last;
    }
    return lines;
}

} // namespace

LevelBuffers::LevelBuffers(const Mesh& mesh)
{
    const Array<int> visible = mesh.trianglesWhere(&MeshPart::visible);
    const Bounds bounds = mesh.bounds();
    Array<Array<int>> cells;
    cells.setCount(kChunksPerSide * kChunksPerSide);
    for (const int triangle : visible) {
        const Vec2 share = flat(mesh.corner(triangle, 0) - bounds.min) / glm::max(flat(bounds.size()), Vec2(1e-3f));
        const glm::ivec2 cell = glm::min(glm::ivec2(share * Vec2(kChunksPerSide)), kChunksPerSide - 1);
        cells[cell.y * kChunksPerSide + cell.x].add(triangle);
    }

    std::vector<FaceVertex> vertices;
    vertices.reserve(visible.size() * 3);
    for (const Array<int>& cell : cells) {
        Chunk chunk{{}, static_cast<int>(vertices.size()), cell.count() * 3};
        for (const int triangle : cell) {
            addFace(vertices, mesh, triangle);
            for (int corner = 0; corner < 3; ++corner)
                chunk.bounds.add(mesh.corner(triangle, corner));
        }
        if (!cell.empty())
            m_chunks.push_back(chunk);
    }
    uploadFaces(m_faces, vertices);
    if (visible.count() <= kMostCreasedTriangles)
        uploadLines(m_creases, findCreases(mesh, visible));
}

void LevelBuffers::drawFaces(const Camera* camera)
{
    for (const Chunk& chunk : m_chunks) {
        if (!camera || camera->sees(chunk.bounds.centre(), glm::length(chunk.bounds.size()) / 2))
            m_faces.draw(GL_TRIANGLES, chunk.first, chunk.count);
    }
}

ModelBuffers::ModelBuffers(const Mesh& mesh)
{
    std::vector<FaceVertex> vertices;
    for (const int triangle : mesh.trianglesWhere(&MeshPart::visible))
        addFace(vertices, mesh, triangle);
    for (const Vec3 vertex : mesh.vertices)
        m_radius = std::max(m_radius, glm::length(vertex));
    uploadFaces(m_array, vertices);
}

void ModelBuffers::draw(std::span<const ModelInstance* const> instances, const Camera& camera)
{
    std::vector<InstanceRow> rows;
    for (const ModelInstance* one : instances) {
        const float radius = m_radius * std::max({one->scale.x, one->scale.y, one->scale.z});
        if (radius > camera.metresPerPixel(one->position) * 2 && camera.sees(one->position, radius))
            rows.push_back(
                {one->position, facingOf(one->yaw), one->scale, one->opacity, one->tint, one->hiddenParts, one->bend});
    }
    m_array.upload(rows,
                   {{3, 3, GL_FLOAT, offsetof(InstanceRow, position)},
                    {4, 2, GL_FLOAT, offsetof(InstanceRow, facing)},
                    {5, 4, GL_FLOAT, offsetof(InstanceRow, scale)},
                    {6, 4, GL_UNSIGNED_BYTE, offsetof(InstanceRow, tint)},
                    {7, 1, GL_UNSIGNED_INT, offsetof(InstanceRow, hiddenParts)},
                    {8, 4, GL_FLOAT, offsetof(InstanceRow, bend.lean)},
                    {9, 2, GL_FLOAT, offsetof(InstanceRow, bend.stride)}},
                   true);
    m_array.draw(GL_TRIANGLES);
}

DrawListBuffers::DrawListBuffers(const DrawList& list)
{
    std::vector<LineVertex> vertices;
    for (const DrawList::Line& line : list.lines) {
        for (const Vec3 end : {line.from, line.to})
            vertices.push_back({end, line.colour, {line.width, line.dashed ? 1 : 0}});
    }
    uploadLines(lines, vertices);
    vertices.clear();
    for (const DrawList::Triangle& triangle : list.triangles) {
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c})
            vertices.push_back({corner, triangle.colour, {0, 0}});
    }
    uploadLines(triangles, vertices);
}

} // namespace garrison
