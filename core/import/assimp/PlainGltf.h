#pragma once

#include "core/import/assimp/MeshFolder.h"

#include <glm/mat4x4.hpp>

namespace garrison {

/// The transforms of a node's copies, by the name of the child that was given its mesh.
using NodeCopies = std::map<std::string, std::vector<glm::dmat4>, std::less<>>;

/// Assimp 5.2 drops EXT_mesh_gpu_instancing's copies in silence, and reads KHR_mesh_quantization's integers as floats.
/// This has the folder serve a file that uses neither, so that no release of Assimp applies them a second time.
/// A file that needs no change, or is not glTF 2, is left for Assimp to judge.
Result<NodeCopies> makePlainGltf(MeshFolder& folder, const std::string& path);

} // namespace garrison
