#include "viewport/render/Renderer.h"

namespace garrison {

constexpr float kFaintOpacity = 0.28f;
/// Overlays are drawn this share of the way to the eye, so that one lying on a floor is not lost in it.
constexpr float kOverlayPull = 0.004f;

void Renderer::draw(const Camera& camera, const LevelView& view, Layers layers, float pixelRatio, bool isHurried)
{
    const auto isUnused = [](const auto& entry) { return entry.first.use_count() == 1; };
    std::erase_if(m_listBuffers, isUnused);
    std::erase_if(m_modelBuffers, isUnused);

    // Seen from straight above, the eye is in effect far away.
    const Vec3 eye = camera.isTopView ? raised(camera.eye(), 1e5f) : camera.eye();
    for (Program* program : {&m_triangles, &m_models, &m_lines}) {
        program->bind();
        program->set("viewProjection", camera.viewProjection());
        program->set("eye", eye);
    }
    m_lines.set("pixels", camera.pixels * pixelRatio);
    m_lines.set("pixelRatio", pixelRatio);
    m_lines.set("showsBackFaces", view.showsBackFaces ? 1.0f : 0.0f);
    gl().glDisable(GL_SCISSOR_TEST);
    gl().glDisable(GL_STENCIL_TEST);
    gl().glDepthFunc(GL_LEQUAL);
    gl().glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    m_level.draw(camera, view, m_lines, isHurried);

    gl().glEnable(GL_DEPTH_TEST);
    gl().glEnable(GL_BLEND);
    const Frustum frustum(camera);
    drawModels(frustum, layers, false);

    gl().glDepthMask(GL_FALSE);
    for (Program* program : {&m_triangles, &m_lines}) {
        program->bind();
        program->set("pull", kOverlayPull);
    }
    for (const auto& layer : layers) {
        if (layer->whole.behind == Behind::Faint) {
            gl().glDepthFunc(GL_GREATER);
            drawList(layer, kFaintOpacity);
        }
        gl().glDepthFunc(GL_LEQUAL);
        if (layer->whole.behind != Behind::Shown)
            drawList(layer, 1);
    }
    gl().glDepthMask(GL_TRUE);
    drawModels(frustum, layers, true);
    gl().glDisable(GL_DEPTH_TEST);
    for (const auto& layer : layers) {
        if (layer->whole.behind == Behind::Shown)
            drawList(layer, 1);
    }
    gl().glUseProgram(0);
}

void Renderer::drawModels(const Frustum& frustum, Layers layers, bool seeThrough)
{
    std::map<const Mesh*, std::vector<const ModelInstance*>> batches;
    for (const auto& layer : layers) {
        layer->models.forEach([&](const ModelInstance& model) {
            if (model.mesh && (model.opacity < 1) == seeThrough)
                batches[model.mesh.get()].push_back(&model);
        });
    }
    m_models.bind();
    m_models.set("sun", kTowardsSun);
    for (const auto& [mesh, batch] : batches)
        m_modelBuffers.try_emplace(batch.front()->mesh, *mesh).first->second.draw(batch, frustum);
}

void Renderer::drawList(const std::shared_ptr<const CulledLayer>& layer, float opacity)
{
    if (layer->lines.inView.empty() && layer->triangles.inView.empty())
        return;
    DrawListBuffers& buffers = m_listBuffers[layer];
    m_triangles.bind();
    m_triangles.set("opacity", opacity);
    buffers.triangles.draw(layer->triangles);
    m_lines.bind();
    m_lines.set("opacity", opacity);
    buffers.lines.draw(layer->lines);
}

} // namespace garrison
