#pragma once

#include "core/import/MeshFile.h"

#include <assimp/scene.h>

#include <map>

namespace garrison {

/// Takes a scene's colours and textures into a MeshFile, part by part.
class ScenePaint {
public:
    /// `isGltf`: its colours are in linear light.
    ScenePaint(const aiScene& scene, MeshFile& file, bool isGltf);

    /// `kept` has the file's index for each of the mesh's vertices, or kNone.
    void addPart(const aiMesh& mesh, std::span<const int> kept);
    /// Makes the lists that are in use as long as the file's list of vertices.
    void finish();

private:
    Colour shown(float red, float green, float blue) const;
    int textureNamed(const aiString& name);
    int addTexture(const aiMaterial& material, const aiMesh& mesh, std::span<const int> kept);
    bool addColours(const aiMesh& mesh, std::span<const int> kept);

    const aiScene& m_scene;
    MeshFile& m_file;
    bool m_isGltf;
    std::map<std::string, int> m_textures;
};

} // namespace garrison
