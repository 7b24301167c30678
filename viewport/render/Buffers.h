#pragma once

// Levels, models and draw lists, as the graphics card holds them.

#include "viewport/Camera.h"
#include "viewport/Layer.h"
#include "viewport/LevelPaint.h"
#include "viewport/render/Graphics.h"

#include <QOpenGLTexture>

#include <map>
#include <memory>

namespace garrison {

/// A level's visible triangles in chunks that can be culled, and its creases as lines.
class LevelBuffers {
public:
    static constexpr int kTextureUnit = 1;

    /// `paint` may be null.
    LevelBuffers(const Mesh& mesh, const LevelPaint* paint);

    /// For the same mesh.
    void repaint(const Mesh& mesh, const LevelPaint* paint);
    /// Leaves out the chunks that `camera` cannot see, if there is one.
    void drawFaces(const Camera* camera);
    void drawCreases() { m_creases.draw(GL_LINES); }

private:
    struct Chunk {
        Bounds bounds;
        int first = 0;
        int count = 0;
        int texture = kNone;
    };

    std::unique_ptr<VertexArray> m_faces;
    VertexArray m_creases;
    std::vector<Chunk> m_chunks; ///< By texture.
    std::map<int, std::unique_ptr<QOpenGLTexture>> m_textures; ///< kNone's is white. Empty for the plain look.
};

class ModelBuffers {
public:
    explicit ModelBuffers(const Mesh& mesh);

    /// Draws those that the camera can see, in one call.
    void draw(std::span<const ModelInstance* const> instances, const Camera& camera);

private:
    VertexArray m_array;
    float m_radius = 0; ///< About the origin.
};

struct DrawListBuffers {
    explicit DrawListBuffers(const DrawList& list);

    VertexArray lines;
    VertexArray triangles;
};

} // namespace garrison
