#pragma once

#include "viewport/render/LevelPicture.h"

#include <map>

namespace garrison {

/// Draws the level, then the layers' models, triangles and lines, into the framebuffer that is bound.
class Renderer {
public:
    void draw(const Camera& camera, const LevelView& view, std::span<const std::shared_ptr<const Layer>> layers,
              float pixelRatio, bool isHurried);

private:
    void drawModels(const Camera& camera, std::span<const std::shared_ptr<const Layer>> layers, bool seeThrough);
    void drawList(const std::shared_ptr<const Layer>& layer, float opacity);

    Program m_lines{"line"};
    Program m_triangles{"flat"};
    Program m_models{"model"};
    LevelPicture m_level;
    // An entry goes once nothing else holds its key.
    std::map<std::shared_ptr<const Mesh>, ModelBuffers> m_modelBuffers;
    std::map<std::shared_ptr<const Layer>, DrawListBuffers> m_listBuffers;
};

} // namespace garrison
