#pragma once

#include "viewport/CulledLayer.h"
#include "viewport/render/LevelPicture.h"

#include <map>

namespace garrison {

/// Draws the level, then the layers' models, triangles and lines, into the framebuffer that is bound.
class Renderer {
public:
    void draw(const Camera& camera, const LevelView& view, Layers layers, float pixelRatio, bool isHurried);

private:
    void drawModels(const Frustum& frustum, Layers layers, bool seeThrough);
    void drawList(const std::shared_ptr<const CulledLayer>& layer, float opacity);

    Program m_lines{"line"};
    Program m_triangles{"flat"};
    Program m_models{"model"};
    LevelPicture m_level;
    // An entry goes once nothing else holds its key.
    std::map<std::shared_ptr<const Mesh>, ModelBuffers> m_modelBuffers;
    std::map<std::shared_ptr<const CulledLayer>, DrawListBuffers> m_listBuffers;
};

} // namespace garrison
