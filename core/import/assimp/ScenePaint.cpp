#include "core/import/assimp/ScenePaint.h"

#include "core/layout/json/JsonText.h"

#include <algorithm>
#include <cmath>

namespace garrison {

/// Sets the entry of each vertex that was kept to `valueOf(its index in the mesh)`.
template <typename T, typename ValueOf>
static void setForKept(Array<T>& list, std::span<const int> kept, ValueOf valueOf)
{
    list.setCount(std::max(list.count(), std::ranges::max(kept) + 1));
    for (std::size_t vertex = 0; vertex < kept.size(); ++vertex) {
        if (kept[vertex] != kNone)
            list[kept[vertex]] = valueOf(vertex);
    }
}

ScenePaint::ScenePaint(const aiScene& scene, MeshFile& file, bool isGltf)
    : m_scene(scene)
    , m_file(file)
    , m_isGltf(isGltf)
{
}

Colour ScenePaint::shown(float red, float green, float blue) const
{
    const auto byte = [this](float value) {
        const float share = value > 0 ? std::min(value, 1.0f) : 0;
        return static_cast<std::uint8_t>(std::lround(255 * (m_isGltf ? std::pow(share, 1 / 2.2f) : share)));
    };
    return {byte(red), byte(green), byte(blue)};
}

void ScenePaint::addPart(const aiMesh& mesh, std::span<const int> kept)
{
    MeshPaint::Part part{.hasVertexColours = addColours(mesh, kept), .tintsTexture = m_isGltf};
    if (mesh.mMaterialIndex < m_scene.mNumMaterials) {
        const aiMaterial& material = *m_scene.mMaterials[mesh.mMaterialIndex];
        part.texture = addTexture(material, mesh, kept);
        // Elsewhere, a mesh with colours of its own has only the grey that Assimp makes up.
        if (aiColor3D colour;
            (m_isGltf || !part.hasVertexColours) && material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
            part.colour = shown(colour.r, colour.g, colour.b);
    }
    m_file.paint.parts.push_back(part);
}

bool ScenePaint::addColours(const aiMesh& mesh, std::span<const int> kept)
{
    if (!mesh.HasVertexColors(0))
        return false;
    const std::span colours(mesh.mColors[0], mesh.mNumVertices);
    // Exporters fill a layer that nobody has painted with white or black.
    const auto isBlank = [grey = colours[0].r](const aiColor4D& c) {
        return c.r == grey && c.g == grey && c.b == grey;
    };
    if (std::ranges::all_of(colours, isBlank))
        return false;
    setForKept(m_file.paint.colours, kept,
               [&](std::size_t vertex) { return shown(colours[vertex].r, colours[vertex].g, colours[vertex].b); });
    return true;
}

int ScenePaint::addTexture(const aiMaterial& material, const aiMesh& mesh, std::span<const int> kept)
{
    const aiTextureType type =
        material.GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
    aiString name;
    unsigned channel = 0;
    if (material.GetTexture(type, 0, &name, nullptr, &channel) != AI_SUCCESS || name.length == 0)
        return kNone;
    channel = mesh.HasTextureCoords(channel) ? channel : 0;
    if (!mesh.HasTextureCoords(channel))
        return kNone;
    aiUVTransform transform;
    material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
    setForKept(m_file.paint.texturePoints, kept, [&](std::size_t vertex) {
        const aiVector3D& point = mesh.mTextureCoords[channel][vertex];
        return Vec2(point.x * transform.mScaling.x + transform.mTranslation.x,
                    point.y * transform.mScaling.y + transform.mTranslation.y);
    });
    return textureNamed(name);
}

int ScenePaint::textureNamed(const aiString& name)
{
    const auto [entry, isNew] = m_textures.try_emplace(name.C_Str(), m_file.textures.count());
    if (!isNew)
        return entry->second;
    TextureSource texture{validUtf8(name.C_Str()), {}};
    // With no height, its width is the size of a picture file.
    if (const aiTexture* held = m_scene.GetEmbeddedTexture(name.C_Str()); held && held->mHeight == 0 && held->pcData)
        texture.bytes.assign(reinterpret_cast<const char*>(held->pcData), held->mWidth);
    return m_file.textures.add(std::move(texture));
}

void ScenePaint::finish()
{
    const int count = m_file.mesh.vertices.count();
    m_file.paint.texturePoints.setCount(m_file.paint.texturePoints.empty() ? 0 : count);
    m_file.paint.colours.setCount(m_file.paint.colours.empty() ? 0 : count);
}

} // namespace garrison
