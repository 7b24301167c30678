#pragma once

#include "core/base/Array.h"
#include "core/base/DrawList.h"

namespace garrison {

/// How a mesh's files colour it. Colours are as a screen shows them, and multiply.
struct MeshPaint {
    struct Part {
        Colour colour; ///< Its material's.
        int texture = kNone;
        bool hasVertexColours = false;
        /// In glTF a texture is multiplied by the colours. In other formats it takes their place.
        bool tintsTexture = false;
    };

    Array<Part> parts;
    Array<Vec2> texturePoints; ///< By vertex, from the picture's bottom left. Empty if no part has a texture.
    Array<Colour> colours; ///< By vertex. Empty if no part has any.
};

} // namespace garrison
