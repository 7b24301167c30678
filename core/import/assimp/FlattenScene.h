#pragma once

#include "core/import/assimp/PlainGltf.h"

struct aiScene;

namespace garrison {

/// Gathers the triangles of every node of a scene, whose faces must be sound.
Result<MeshFile> flattenScene(const aiScene& scene, const std::string& path, const NodeCopies& copies);

} // namespace garrison
