#pragma once

// Levels, models and draw lists, as the graphics card holds them.

#include "viewport/CulledLayer.h"
#include "viewport/Frustum.h"
#include "viewport/LevelPaint.h"
#include "viewport/render/Graphics.h"

#include <QOpenGLTexture>

#include <memory>

namespace garrison {

/// A level's visible triangles, and its creases as lines, both in chunks that can be culled.
class LevelBuffers {
public:
    static constexpr int kTextureUnit = 1;

    /// `paint` may be null.
    LevelBuffers(const Mesh& mesh, const LevelPaint* paint);

    /// For the same mesh.
    void repaint(const Mesh& mesh, const LevelPaint* paint);
    /// Leaves out the chunks that `frustum` cannot see, if there is one.
    void drawFaces(const Frustum* frustum);
    void drawCreases(const Frustum& frustum);

private:
    /// The triangles that share a texture.
    struct Skin {
        CullTree chunks;
        std::unique_ptr<QOpenGLTexture> texture; ///< White for those that have none. Null for the plain look.
    };

    std::unique_ptr<VertexArray> m_faces;
    std::vector<Skin> m_skins;
    VertexArray m_creases;
    CullTree m_creaseChunks;
};

class ModelBuffers {
public:
    explicit ModelBuffers(const Mesh& mesh);

    /// Draws those that can be seen, in one call.
    void draw(std::span<const ModelInstance* const> instances, const Frustum& frustum);

private:
    VertexArray m_array;
    float m_radius = 0; ///< About the origin.
};

/// A layer's lines or its triangles. A run's layers last for one frame, so at first it holds only those in view, and
/// all of them once the view has changed.
class ListBuffer {
public:
    /// Draws those in view, in one call. The list must be the same each time.
    void draw(const Culled<DrawList::Line>& lines);
    void draw(const Culled<DrawList::Triangle>& triangles);

private:
    /// Whether m_held had to change to cover `inView`.
    bool hold(const std::vector<Stretch>& inView, Stretch all);
    void drawHeld(GLenum mode, const std::vector<Stretch>& inView);

    VertexArray m_array;
    std::vector<Stretch> m_held;
};

struct DrawListBuffers {
    ListBuffer lines;
    ListBuffer triangles;
};

} // namespace garrison
