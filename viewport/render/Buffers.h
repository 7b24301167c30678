#pragma once

// Levels, models and draw lists, as the graphics card holds them.

#include "viewport/Camera.h"
#include "viewport/Layer.h"
#include "viewport/render/Graphics.h"

namespace garrison {

/// A level's visible triangles in chunks that can be culled, and its creases as lines.
class LevelBuffers {
public:
    explicit LevelBuffers(const Mesh& mesh);

    /// Leaves out the chunks that `camera` cannot see, if there is one.
    void drawFaces(const Camera* camera);
    void drawCreases() { m_creases.draw(GL_LINES); }

private:
    struct Chunk {
        Bounds bounds;
        int first = 0;
        int count = 0;
    };

    VertexArray m_faces;
    VertexArray m_creases;
    std::vector<Chunk> m_chunks;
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
