#include "viewport/render/Graphics.h"

#include "core/base/EmbeddedFile.h"
#include "viewport/Submitted.h"

#include <QOpenGLContext>
#include <QOpenGLFunctions_3_3_Core>
#include <QOpenGLVersionFunctionsFactory>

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

static int cornersOf(GLenum mode)
{
    return mode == GL_LINES ? 2 : 3;
}

static int& tallyOf(GLenum mode)
{
    return mode == GL_LINES ? tally().lines : tally().triangles;
}

void VertexArray::draw(GLenum mode)
{
    if (m_counts[0] == 0 || m_counts[1] == 0)
        return;
    const QOpenGLVertexArrayObject::Binder binder(&m_array);
    gl().glDrawArraysInstanced(mode, 0, m_counts[0], m_counts[1]);
    ++tally().drawCalls;
    tallyOf(mode) += m_counts[0] / cornersOf(mode) * m_counts[1];
}

void VertexArray::draw(GLenum mode, std::span<const Stretch> stretches)
{
    if (stretches.empty())
        return;
    std::vector<GLint> firsts;
    std::vector<GLsizei> counts;
    for (const Stretch& stretch : stretches) {
        firsts.push_back(stretch.first * cornersOf(mode));
        counts.push_back(stretch.count * cornersOf(mode));
        tallyOf(mode) += stretch.count;
    }
    const QOpenGLVertexArrayObject::Binder binder(&m_array);
    QOpenGLVersionFunctionsFactory::get<QOpenGLFunctions_3_3_Core>()->glMultiDrawArrays(
        mode, firsts.data(), counts.data(), static_cast<GLsizei>(stretches.size()));
    ++tally().drawCalls;
}

PackedNormal packNormal(Vec3 direction)
{
    const float length = glm::length(direction);
    const Vec3 scaled = length > 0 ? glm::round(direction * (127 / length)) : Vec3(0);
    return {static_cast<std::int8_t>(scaled.x), static_cast<std::int8_t>(scaled.y), static_cast<std::int8_t>(scaled.z),
            0};
}

} // namespace garrison
