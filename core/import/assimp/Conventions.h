#pragma once

#include "core/import/MeshFile.h"

struct aiScene;

namespace garrison {

struct Conventions {
    std::optional<LengthUnit> unit;
    Position up{0};
    /// The root node's transform is Assimp's own conversion, which must be left out so that it is done only once.
    bool rootConverts = false;
    Position front{0};
    Position right{0};
    bool jointsPlaceSkins = false; ///< Whatever the transform of the skinned mesh's own node.
};

/// The unit and axes that a file declares, or that its format fixes.
Conventions conventionsOf(const aiScene& scene, std::string_view extension);

} // namespace garrison
