#pragma once

// Thin owners of OpenGL objects. All of them need the context to be current, also when they are destroyed.

#include "core/base/DrawList.h"
#include "viewport/CullTree.h"

#include <glm/mat4x4.hpp>

#include <QOpenGLBuffer>
#include <QOpenGLExtraFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include <span>

namespace garrison {

QOpenGLExtraFunctions& gl();

/// The shaders in resources/shaders whose names start with `name`.
class Program : public QOpenGLShaderProgram {
public:
    explicit Program(std::string_view name);

    void set(const char* name, float value) { setUniformValue(name, value); }
    void set(const char* name, Vec2 value) { setUniformValue(name, value.x, value.y); }
    void set(const char* name, Vec3 value) { setUniformValue(name, value.x, value.y, value.z); }
    void set(const char* name, const glm::mat4& value);
};

struct Attribute {
    GLuint location;
    int size;
    GLenum type; ///< Bytes reach the shader as fractions, and GL_UNSIGNED_INT as an integer.
    std::size_t offset;
};

class VertexArray {
public:
    /// The data of each vertex or, with `perInstance`, of each instance.
    template <typename T>
    void upload(const std::vector<T>& rows, std::initializer_list<Attribute> attributes, bool perInstance = false)
    {
        upload(std::as_bytes(std::span(rows)), sizeof(T), attributes, perInstance);
    }

    /// `mode` is GL_LINES or GL_TRIANGLES.
    void draw(GLenum mode);
    /// Only those lines or triangles, in one call. Not for instances.
    void draw(GLenum mode, std::span<const Stretch> stretches);

private:
    void upload(std::span<const std::byte> bytes, std::size_t stride, std::initializer_list<Attribute> attributes,
                bool perInstance);

    QOpenGLVertexArrayObject m_array;
    std::array<QOpenGLBuffer, 2> m_buffers;
    std::array<int, 2> m_counts{0, 1};
};

using PackedNormal = std::array<std::int8_t, 4>;
PackedNormal packNormal(Vec3 direction);

} // namespace garrison
