#include "viewport/render/Graphics.h"

#include "core/base/EmbeddedFile.h"
#include "viewport/Submitted.h"

#include <QOpenGLContext>

namespace garrison {

std::span<const EmbeddedFile> shaderFiles();

QOpenGLExtraFunctions& gl()
{
    return *QOpenGLContext::currentContext()->extraFunctions();
}

Program::Program(std::string_view name)
{
    for (const EmbeddedFile& file : shaderFiles()) {
        if (file.name.substr(0, file.name.find('.')) != name)
            continue;
        const auto stage = file.name.ends_with("vert")
            ? QOpenGLShader::Vertex
            : (file.name.ends_with("geom") ? QOpenGLShader::Geometry : QOpenGLShader::Fragment);
        addShaderFromSourceCode(stage, QByteArray(file.text.data(), static_cast<qsizetype>(file.text.size())));
    }
    QOpenGLShaderProgram::link();
}

void Program::set(const char* name, const glm::mat4& value)
{
    gl().glUniformMatrix4fv(uniformLocation(name), 1, GL_FALSE, &value[0][0]);
}

void VertexArray::upload(std::span<const std::byte> bytes, std::size_t stride,
                         std::initializer_list<Attribute> attributes, bool perInstance)
{
    const QOpenGLVertexArrayObject::Binder binder(&m_array);
    QOpenGLBuffer& buffer = m_buffers[perInstance];
    buffer.create();
    buffer.bind();
    gl().glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(),
                      perInstance ? GL_STREAM_DRAW : GL_STATIC_DRAW);
    m_counts[perInstance] = static_cast<int>(bytes.size() / stride);
    for (const Attribute& attribute : attributes) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer.
        const auto* offset = reinterpret_cast<const void*>(attribute.offset);
        gl().glEnableVertexAttribArray(attribute.location);
        if (attribute.type == GL_UNSIGNED_INT)
            gl().glVertexAttribIPointer(attribute.location, attribute.size, attribute.type, static_cast<int>(stride),
                                        offset);
        else
            gl().glVertexAttribPointer(attribute.location, attribute.size, attribute.type, GL_TRUE,
                                       static_cast<int>(stride), offset);
        gl().glVertexAttribDivisor(attribute.location, perInstance ? 1 : 0);
    }
    buffer.release();
}

void VertexArray::draw(GLenum mode, int first, int count)
{
    if (count == 0 || m_counts[1] == 0)
        return;
    const QOpenGLVertexArrayObject::Binder binder(&m_array);
    gl().glDrawArraysInstanced(mode, first, count, m_counts[1]);
    ++tally().drawCalls;
    (mode == GL_LINES ? tally().lines : tally().triangles) += count / (mode == GL_LINES ? 2 : 3) * m_counts[1];
}

PackedNormal packNormal(Vec3 direction)
{
    const float length = glm::length(direction);
    const Vec3 scaled = length > 0 ? glm::round(direction * (127 / length)) : Vec3(0);
    return {static_cast<std::int8_t>(scaled.x), static_cast<std::int8_t>(scaled.y), static_cast<std::int8_t>(scaled.z),
            0};
}

} // namespace garrison
