#pragma once

#include "core/geometry/MeshPaint.h"
#include "core/import/Import.h"

namespace garrison {

/// A picture that a level is painted with.
struct FoundTexture {
    std::string name; ///< For messages.
    std::string bytes; ///< A picture file, if the mesh file holds it.
    std::string path; ///< Otherwise where it lies or, if it is missing, where it would beside the mesh.
};

struct Paint {
    MeshPaint mesh; ///< For the parts and vertices of loadLevel()'s mesh.
    int vertexCount = 0;
    Array<FoundTexture> textures;
    std::vector<std::string> sideFiles; ///< What else reading the meshes asked for, such as a .bin or a .mtl.
};

/// What only a picture of the level needs. It opens no texture.
Result<Paint> loadPaint(const LevelSource& source, const Progress& progress = {});

} // namespace garrison
