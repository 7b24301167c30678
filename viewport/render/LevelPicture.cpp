#include "viewport/render/LevelPicture.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace garrison {

constexpr int kShadowMapSide = 2048;
/// With more, the wait for a smooth picture in software would be felt.
constexpr int kMostSmoothedTriangles = 100'000;

static void cullBackFaces(bool cull)
{
    if (cull)
        gl().glEnable(GL_CULL_FACE);
    else
        gl().glDisable(GL_CULL_FACE);
}

/// For the shaders, which leave out the backs of faces whose normal's Y is less.
static float ceilingNormalOf(const LevelView& view)
{
    return view.opensCeilings() ? kCeilingNormal : -2;
}

LevelPicture::LevelPicture()
{
    m_screen.upload(std::vector<Vec2>{{-1, -1}, {3, -1}, {-1, 3}}, {{0, 2, GL_FLOAT, 0}});
    gl().glGenTextures(1, &m_shadowMap);
    gl().glBindTexture(GL_TEXTURE_2D, m_shadowMap);
    gl().glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, kShadowMapSide, kShadowMapSide, 0, GL_DEPTH_COMPONENT,
                      GL_UNSIGNED_SHORT, nullptr);
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl().glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl().glGenFramebuffers(1, &m_shadowTarget);
}

LevelPicture::~LevelPicture()
{
    gl().glDeleteFramebuffers(1, &m_shadowTarget);
    gl().glDeleteTextures(1, &m_shadowMap);
}

void LevelPicture::draw(const Camera& camera, const LevelView& view, Program& lines, bool isHurried)
{
    GLint target = 0;
    std::array<GLint, 4> area{};
    gl().glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    gl().glGetIntegerv(GL_VIEWPORT, area.data());
    const QSize size(area[2], area[3]);
    bool isStale = camera != m_camera || view != m_view;
    if (!m_picture || m_picture->size() != size) {
        // Copying between framebuffers needs the same format as the widget's.
        QOpenGLFramebufferObjectFormat format;
        GLint samples = 0;
        gl().glGetIntegerv(GL_SAMPLES, &samples);
        format.setSamples(samples);
        format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
        m_picture = std::make_unique<QOpenGLFramebufferObject>(size, format);
        isStale = true;
    }
    m_camera = camera;
    if (view != m_view) {
        if (view.level != m_view.level)
            m_buffers = view.level ? std::make_unique<LevelBuffers>(view.level->mesh, view.paint.get()) : nullptr;
        else if (view.level && view.paint != m_view.paint)
            m_buffers->repaint(view.level->mesh, view.paint.get());
        m_view = view;
        if (m_buffers)
            drawShadows();
    }
    gl().glBindFramebuffer(GL_FRAMEBUFFER, m_picture->handle());
    gl().glViewport(0, 0, size.width(), size.height());
    const bool smooths = !isHurried && m_picture->format().samples() == 0 && view.level
        && view.level->mesh.triangles.count() <= kMostSmoothedTriangles;
    if (smooths && (isStale || !m_isSmooth))
        drawSmoothly(lines);
    else if (isStale)
        drawLevel(lines);
    m_isSmooth = smooths || (m_isSmooth && !isStale);
    gl().glBindFramebuffer(GL_READ_FRAMEBUFFER, m_picture->handle());
    gl().glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(target));
    gl().glBlitFramebuffer(0, 0, size.width(), size.height(), 0, 0, size.width(), size.height(),
                           GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, GL_NEAREST);
    gl().glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(target));
}

void LevelPicture::drawSmoothly(Program& lines)
{
    QOpenGLFramebufferObjectFormat format = m_picture->format();
    format.setSamples(4);
    QOpenGLFramebufferObject samples(m_picture->size(), format);
    samples.bind();
    drawLevel(lines);
    QOpenGLFramebufferObject::blitFramebuffer(m_picture.get(), &samples,
                                              GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void LevelPicture::drawShadows()
{
    const Bounds& bounds = m_view.level->bounds;
    const float radius = std::max(1.0f, glm::length(bounds.size()) * 0.51f);
    m_shadowTexel = radius * 2 / kShadowMapSide;
    m_sunView = glm::ortho(-radius, radius, -radius, radius, -radius, radius)
        * glm::lookAt(bounds.centre(), bounds.centre() - kTowardsSun, Vec3(0, 1, 0));

    const GLenum noColour = GL_NONE;
    gl().glBindFramebuffer(GL_FRAMEBUFFER, m_shadowTarget);
    gl().glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, m_shadowMap, 0);
    gl().glDrawBuffers(1, &noColour);
    gl().glReadBuffer(noColour);
    gl().glViewport(0, 0, kShadowMapSide, kShadowMapSide);
    gl().glDepthMask(GL_TRUE);
    gl().glClear(GL_DEPTH_BUFFER_BIT);
    gl().glEnable(GL_DEPTH_TEST);
    gl().glEnable(GL_CLIP_DISTANCE0);
    cullBackFaces(!m_view.showsBackFaces);
    m_depths.bind();
    m_depths.set("sunView", m_sunView);
    m_depths.set("ceiling", ceilingNormalOf(m_view));
    m_depths.set("cutHeight", std::min(m_view.cutHeight, bounds.max.y + 1));
    m_buffers->drawFaces(nullptr);
    cullBackFaces(false);
    gl().glDisable(GL_CLIP_DISTANCE0);
}

void LevelPicture::drawLevel(Program& lines)
{
    gl().glDepthMask(GL_TRUE);
    gl().glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    gl().glDisable(GL_DEPTH_TEST);
    gl().glDisable(GL_BLEND);
    m_sky.bind();
    m_screen.draw(GL_TRIANGLES);
    if (!m_buffers)
        return;

    const Level& level = *m_view.level;
    const float cutHeight = std::min(m_view.cutHeight, level.bounds.max.y + 1);
    gl().glEnable(GL_DEPTH_TEST);
    gl().glEnable(GL_CLIP_DISTANCE0);
    gl().glEnable(GL_POLYGON_OFFSET_FILL);
    gl().glPolygonOffset(1.5f, 2);
    cullBackFaces(!m_view.showsBackFaces);
    gl().glActiveTexture(GL_TEXTURE0);
    gl().glBindTexture(GL_TEXTURE_2D, m_shadowMap);
    m_faces.bind();
    m_faces.set("viewProjection", m_camera.viewProjection());
    m_faces.set("sunView", m_sunView);
    m_faces.set("ceiling", ceilingNormalOf(m_view));
    m_faces.set("eye", m_camera.isTopView ? raised(m_camera.eye(), 1e5f) : m_camera.eye());
    m_faces.set("isTwoSided", m_view.isTwoSided ? 1.0f : 0.0f);
    m_faces.set("hasPaint", m_view.paint ? 1.0f : 0.0f);
    m_faces.setUniformValue("picture", LevelBuffers::kTextureUnit);
    m_faces.set("sun", kTowardsSun);
    m_faces.set("shadowTexel", m_shadowTexel);
    m_faces.set("cutHeight", cutHeight);
    m_faces.set("heights", Vec2(level.bounds.min.y, std::max(level.bounds.size().y, 8.0f)));
    m_faces.set("gridOrigin", flat(Vec3(glm::mod(level.origin, 10.0))));
    const Frustum frustum(m_camera);
    m_buffers->drawFaces(&frustum);
    cullBackFaces(false);
    gl().glDisable(GL_POLYGON_OFFSET_FILL);

    gl().glEnable(GL_BLEND);
    gl().glDepthMask(GL_FALSE);
    lines.bind();
    lines.set("opacity", 1.0f);
    lines.set("pull", 0.0005f);
    lines.set("cutHeight", cutHeight);
    m_buffers->drawCreases(frustum);
    // Mesa's software renderer clips by a distance that a shader writes, enabled or not.
    lines.set("cutHeight", 1e9f);
    gl().glDepthMask(GL_TRUE);
    gl().glDisable(GL_CLIP_DISTANCE0);
}

} // namespace garrison
