#include "viewport/render/Buffers.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <tuple>
#include <utility>

namespace garrison {

namespace {

constexpr int kCellsPerSide = 8;
constexpr std::size_t kMostInAChunk = 1024;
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

struct FlatVertex {
    Vec3 position;
    Colour colour;
};

using Crease = std::array<LineVertex, 2>;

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
std::vector<Crease> findCreases(const Mesh& mesh, const Array<int>& triangles)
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

    std::vector<Crease> creases;
    for (auto first = edges.begin(); first != edges.end();) {
        const auto last = std::find_if(first, edges.end(), [&](const Edge& edge) { return edge.ends != first->ends; });
        const auto bent = std::find_if(first, last, [&](const Edge& edge) {
            return std::abs(glm::dot(edge.normal, first->normal)) < kCreaseCosine;
        });
        const auto endAt = [&](std::size_t end) -> LineVertex {
            const Vec3 position(first->ends[end], first->ends[end + 1], first->ends[end + 2]);
            return {position, {22, 25, 32, 130}, {1.1f, 0}, packNormal(first->normal), packNormal(bent->normal)};
        };
        if (bent != last)
            creases.push_back({endAt(0), endAt(3)});
        first = last;
    }
    return creases;
}

/// Sorts items into chunks of neighbours, and gives each chunk to `take`.
template <typename Item, typename PlaceOf, typename Take>
void forEachChunk(std::span<Item> items, const PlaceOf& placeOf, const Take& take)
{
    if (items.size() > kMostInAChunk) {
        const std::size_t half = halve(items, placeOf);
        forEachChunk(items.first(half), placeOf, take);
        forEachChunk(items.subspan(half), placeOf, take);
    } else if (!items.empty()) {
        take(items);
    }
}

std::vector<Stretch> chunksInView(CullTree& chunks, const Frustum& frustum)
{
    return chunks.find([&](const Bounds& bounds) { return frustum.sees(bounds); });
}

} // namespace

LevelBuffers::LevelBuffers(const Mesh& mesh, const LevelPaint* paint)
{
    repaint(mesh, paint);
    const Array<int> visible = mesh.trianglesWhere(&MeshPart::visible);
    if (visible.count() > kMostCreasedTriangles)
        return;
    std::vector<Crease> creases = findCreases(mesh, visible);
    std::vector<LineVertex> ends;
    const auto addChunk = [&](std::span<Crease> chunk) {
        Bounds bounds;
        for (const Crease& crease : chunk) {
            for (const LineVertex& end : crease)
                bounds.add(ends.emplace_back(end).position);
        }
        m_creaseChunks.add(bounds, static_cast<int>(chunk.size()));
    };
    const auto placeOf = [](const Crease& crease) { return crease[0].position; };
    forEachChunk(std::span(creases), placeOf, addChunk);
    uploadLines(m_creases, ends);
}

void LevelBuffers::repaint(const Mesh& mesh, const LevelPaint* paint)
{
    const Array<int> visible = mesh.trianglesWhere(&MeshPart::visible);
    const Bounds bounds = mesh.bounds();
    std::map<int, std::map<int, std::vector<int>>> groups; // By texture and cell.
    for (const int triangle : visible) {
        const Vec2 share = flat(mesh.corner(triangle, 0) - bounds.min) / glm::max(flat(bounds.size()), Vec2(1e-3f));
        const glm::ivec2 cell = glm::min(glm::ivec2(share * Vec2(kCellsPerSide)), kCellsPerSide - 1);
        const int texture = paint ? paint->textureOf(partNumberOf(mesh, triangle)) : kNone;
        groups[texture][cell.y * kCellsPerSide + cell.x].push_back(triangle);
    }

    m_skins.clear();
    std::vector<FaceVertex> faces;
    std::vector<PaintedVertex> painted;
    paint ? painted.reserve(visible.size() * 3) : faces.reserve(visible.size() * 3);
    const auto addChunk = [&](std::span<int> triangles) {
        Bounds chunk;
        for (const int triangle : triangles) {
            addFace(faces, mesh, triangle);
            if (paint)
                paintFace(painted, faces, mesh, *paint, triangle);
            for (int corner = 0; corner < 3; ++corner)
                chunk.add(mesh.corner(triangle, corner));
        }
        m_skins.back().chunks.add(chunk, static_cast<int>(triangles.size()));
    };
    const auto placeOf = [&](int triangle) { return mesh.corner(triangle, 0); };
    for (auto& [texture, cells] : groups) {
        m_skins.push_back({CullTree(static_cast<int>(faces.size() + painted.size()) / 3),
                           paint ? uploadTexture(*paint, texture) : nullptr});
        for (auto& [cell, triangles] : cells)
            forEachChunk(std::span(triangles), placeOf, addChunk);
    }
    m_faces = std::make_unique<VertexArray>();
    paint ? uploadPaintedFaces(*m_faces, painted) : uploadFaces(*m_faces, faces);
}

void LevelBuffers::drawFaces(const Frustum* frustum)
{
    for (Skin& skin : m_skins) {
        const std::vector<Stretch> shown =
            frustum ? chunksInView(skin.chunks, *frustum) : std::vector{skin.chunks.all()};
        if (skin.texture && !shown.empty())
            skin.texture->bind(kTextureUnit);
        m_faces->draw(GL_TRIANGLES, shown);
    }
    // QPainter takes it that this unit is the active one.
    gl().glActiveTexture(GL_TEXTURE0);
}

void LevelBuffers::drawCreases(const Frustum& frustum)
{
    m_creases.draw(GL_LINES, chunksInView(m_creaseChunks, frustum));
}

ModelBuffers::ModelBuffers(const Mesh& mesh)
    : m_radius(radiusOf(mesh))
{
    std::vector<FaceVertex> vertices;
    for (const int triangle : mesh.trianglesWhere(&MeshPart::visible))
        addFace(vertices, mesh, triangle);
    uploadFaces(m_array, vertices);
}

void ModelBuffers::draw(std::span<const ModelInstance* const> instances, const Frustum& frustum)
{
    std::vector<InstanceRow> rows;
    for (const ModelInstance* one : instances) {
        const float radius = m_radius * std::max({one->scale.x, one->scale.y, one->scale.z});
        if (radius > frustum.metresPerPixel(one->position) * 2 && frustum.sees(one->position, reachOf(*one, m_radius)))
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

bool ListBuffer::hold(const std::vector<Stretch>& inView, Stretch all)
{
    if (inView.empty() || m_held == inView || m_held == std::vector{all})
        return false;
    m_held = m_held.empty() ? inView : std::vector{all};
    return true;
}

void ListBuffer::drawHeld(GLenum mode, const std::vector<Stretch>& inView)
{
    if (m_held == inView)
        m_array.draw(mode);
    else
        m_array.draw(mode, inView);
}

void ListBuffer::draw(const Culled<DrawList::Line>& lines)
{
    if (hold(lines.inView, lines.tree.all())) {
        std::vector<LineVertex> vertices;
        vertices.reserve(2 * countOf(m_held));
        forEachIn(m_held, lines.all, [&](const DrawList::Line& line) {
            for (const Vec3 end : {line.from, line.to})
                vertices.push_back({end, line.colour, {line.width, line.dashed ? 1 : 0}});
        });
        uploadLines(m_array, vertices);
    }
    drawHeld(GL_LINES, lines.inView);
}

void ListBuffer::draw(const Culled<DrawList::Triangle>& triangles)
{
    if (hold(triangles.inView, triangles.tree.all())) {
        std::vector<FlatVertex> vertices;
        vertices.reserve(3 * countOf(m_held));
        forEachIn(m_held, triangles.all, [&](const DrawList::Triangle& triangle) {
            for (const Vec3 corner : {triangle.a, triangle.b, triangle.c})
                vertices.push_back({corner, triangle.colour});
        });
        m_array.upload(
            vertices,
            {{0, 3, GL_FLOAT, offsetof(FlatVertex, position)}, {1, 4, GL_UNSIGNED_BYTE, offsetof(FlatVertex, colour)}});
    }
    drawHeld(GL_TRIANGLES, triangles.inView);
}

} // namespace garrison
