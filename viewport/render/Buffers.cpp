#include "viewport/render/Buffers.h"

#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>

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

struct PaintedVertex {
    FaceVertex face;
    Vec2 texturePoint;
    Colour paint; ///< Its alpha is 0 where the level stays plain.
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

void uploadPaintedFaces(VertexArray& array, const std::vector<PaintedVertex>& vertices)
{
    array.upload(vertices,
                 {{0, 3, GL_FLOAT, offsetof(PaintedVertex, face.position)},
                  {1, 3, GL_BYTE, offsetof(PaintedVertex, face.normal)},
                  {2, 4, GL_UNSIGNED_BYTE, offsetof(PaintedVertex, face.colour)},
                  {3, 2, GL_FLOAT, offsetof(PaintedVertex, texturePoint)},
                  {4, 4, GL_UNSIGNED_BYTE, offsetof(PaintedVertex, paint)}});
}

int partNumberOf(const Mesh& mesh, int triangle)
{
    return static_cast<int>(&mesh.partOf(triangle) - mesh.parts.data());
}

/// Moves one triangle's corners from `faces` to `painted`.
void paintFace(std::vector<PaintedVertex>& painted, std::vector<FaceVertex>& faces, const Mesh& mesh,
               const LevelPaint& paint, int triangle)
{
    const int part = partNumberOf(mesh, triangle);
    for (int corner = 0; const FaceVertex& face : faces) {
        const int vertex = mesh.triangles[triangle][corner++];
        painted.push_back({face, paint.textureOf(part) == kNone ? Vec2(0) : paint.mesh.texturePoints[vertex],
                           paint.colourOf(part, vertex).value_or(Colour().faded(0))});
    }
    faces.clear();
}

std::unique_ptr<QOpenGLTexture> uploadTexture(const LevelPaint& paint, int index)
{
    QImage white(1, 1, QImage::Format_RGB32);
    white.fill(Qt::white);
    auto texture = std::make_unique<QOpenGLTexture>(index == kNone ? white : paint.textures[index]);
    texture->setMinMagFilters(QOpenGLTexture::LinearMipMapLinear, QOpenGLTexture::Linear);
    return texture;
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

LevelBuffers::LevelBuffers(const Mesh& mesh, const LevelPaint* paint)
{
    repaint(mesh, paint);
    if (const Array<int> visible = mesh.trianglesWhere(&MeshPart::visible); visible.count() <= kMostCreasedTriangles)
        uploadLines(m_creases, findCreases(mesh, visible));
}

void LevelBuffers::repaint(const Mesh& mesh, const LevelPaint* paint)
{
    const Array<int> visible = mesh.trianglesWhere(&MeshPart::visible);
    const Bounds bounds = mesh.bounds();
    std::map<std::pair<int, int>, Array<int>> groups; // By texture and cell.
    for (const int triangle : visible) {
        const Vec2 share = flat(mesh.corner(triangle, 0) - bounds.min) / glm::max(flat(bounds.size()), Vec2(1e-3f));
        const glm::ivec2 cell = glm::min(glm::ivec2(share * Vec2(kChunksPerSide)), kChunksPerSide - 1);
        const int texture = paint ? paint->textureOf(partNumberOf(mesh, triangle)) : kNone;
        groups[{texture, cell.y * kChunksPerSide + cell.x}].add(triangle);
    }

    m_chunks.clear();
    m_textures.clear();
    std::vector<FaceVertex> faces;
    std::vector<PaintedVertex> painted;
    paint ? painted.reserve(visible.size() * 3) : faces.reserve(visible.size() * 3);
    for (const auto& [key, triangles] : groups) {
        Chunk chunk{{}, static_cast<int>(faces.size() + painted.size()), triangles.count() * 3, key.first};
        for (const int triangle : triangles) {
            addFace(faces, mesh, triangle);
            if (paint)
                paintFace(painted, faces, mesh, *paint, triangle);
            for (int corner = 0; corner < 3; ++corner)
                chunk.bounds.add(mesh.corner(triangle, corner));
        }
        m_chunks.push_back(chunk);
        if (paint && !m_textures.contains(chunk.texture))
            m_textures[chunk.texture] = uploadTexture(*paint, chunk.texture);
    }
    m_faces = std::make_unique<VertexArray>();
    paint ? uploadPaintedFaces(*m_faces, painted) : uploadFaces(*m_faces, faces);
}

void LevelBuffers::drawFaces(const Camera* camera)
{
    const QOpenGLTexture* bound = nullptr;
    for (const Chunk& chunk : m_chunks) {
        if (camera && !camera->sees(chunk.bounds.centre(), glm::length(chunk.bounds.size()) / 2))
            continue;
        if (QOpenGLTexture* texture = m_textures.empty() ? nullptr : m_textures[chunk.texture].get();
            std::exchange(bound, texture) != texture)
            texture->bind(kTextureUnit);
        m_faces->draw(GL_TRIANGLES, chunk.first, chunk.count);
    }
    // QPainter takes it that this unit is the active one.
    gl().glActiveTexture(GL_TEXTURE0);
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
