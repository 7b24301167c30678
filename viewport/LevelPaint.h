#pragma once

#include "core/geometry/MeshPaint.h"

#include <QImage>
#include <optional>

namespace garrison {

/// A level's own colours and textures.
struct LevelPaint {
    MeshPaint mesh;
    Array<QImage> textures; ///< Null for one that could not be read.

    /// kNone if the part has none that can be shown.
    int textureOf(int part) const;
    /// Multiplies the texture, if there is one. Empty where the file has nothing better than the plain look.
    std::optional<Colour> colourOf(int part, int vertex) const;
    bool showsAnything() const;
};

} // namespace garrison
