#pragma once

#include "viewport/Camera.h"
#include "viewport/LevelView.h"
#include "viewport/render/Buffers.h"

#include <QOpenGLFramebufferObject>

namespace garrison {

inline constexpr Vec3 kTowardsSun{0.40f, 0.83f, 0.39f};

/// The lit level with its shadows and creases. The picture and its depths are kept until the camera or the level
/// changes, so that editing and playing under a still camera cost only what moves.
class LevelPicture {
public:
    LevelPicture();
    ~LevelPicture();

    /// Fills the colour and depth of the framebuffer that is bound. `lines` is ready but for its view.
    /// Where the framebuffer has no multisampling, a picture that is not hurried gets smooth edges all the same.
    void draw(const Camera& camera, const LevelView& view, Program& lines, bool isHurried);

private:
    void drawShadows();
    void drawLevel(Program& lines);
    void drawSmoothly(Program& lines);

    Program m_sky{"sky"};
    Program m_faces{"level"};
    Program m_depths{"shadow"};
    VertexArray m_screen;
    std::unique_ptr<LevelBuffers> m_buffers;
    std::unique_ptr<QOpenGLFramebufferObject> m_picture;
    GLuint m_shadowMap = 0;
    GLuint m_shadowTarget = 0;
    glm::mat4 m_sunView{1};
    float m_shadowTexel = 1; ///< metres
    Camera m_camera;
    LevelView m_view;
    bool m_isSmooth = false;
};

} // namespace garrison
