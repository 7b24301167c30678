#include "editor/workbench/Models.h"

#include "core/files/Files.h"
#include "editor/workbench/Portrait.h"
#include "editor/workbench/Resources.h"
#include "viewport/QtTypes.h"

namespace garrison {

/// Adds a part by turning an outline of (radius, height) points about a vertical axis.
static void addTurnedPart(Mesh& mesh, std::initializer_list<Vec2> outline, int sides, Vec3 centre, Vec3 colour)
{
    const int firstVertex = mesh.vertices.count();
    const int firstTriangle = mesh.triangles.count();
    for (const Vec2 point : outline) {
        for (int side = 0; side < sides; ++side) {
            const float yaw = (static_cast<float>(side) + 0.5f) * 360 / static_cast<float>(sides);
            mesh.vertices.add(centre + atHeight(facingOf(yaw) * point.x, point.y));
        }
    }
    for (int ring = firstVertex; ring + sides < mesh.vertices.count(); ring += sides) {
        for (int side = 0; side < sides; ++side) {
            const int a = ring + side;
            const int b = ring + (side + 1) % sides;
            mesh.triangles.add({a, b, b + sides});
            mesh.triangles.add({a, b + sides, a + sides});
        }
    }
    mesh.parts.add(
        {.firstTriangle = firstTriangle, .triangleCount = mesh.triangles.count() - firstTriangle, .colour = colour});
}

Models::Models(Jobs& jobs)
    : m_jobs(jobs)
{
    // A pawn of radius and height 1, with a visor to show its facing.
    Mesh figure;
    addTurnedPart(
        figure,
        {{0, 0}, {0.85f, 0}, {0.55f, 0.3f}, {0.95f, 0.72f}, {0.3f, 0.8f}, {0.5f, 0.87f}, {0.42f, 0.96f}, {0, 1}}, 10,
        Vec3(0), Vec3(0.58f));
    addTurnedPart(figure, {{0, 0}, {0.38f, 0}, {0.38f, 0.05f}, {0, 0.05f}}, 4, {0, 0.87f, 0.33f}, Vec3(0.01f));
    m_figure = std::make_shared<const Mesh>(std::move(figure));

    constexpr float kToCorner = 0.70710678f;
    Mesh cube;
    addTurnedPart(cube, {{0, 0}, {kToCorner, 0}, {kToCorner, 1}, {0, 1}}, 4, Vec3(0), Vec3(0.33f));
    m_box = std::make_shared<const Mesh>(std::move(cube));
}

std::shared_ptr<const Model> Models::modelOf(const CharacterFields& character)
{
    const std::string& path = character.model;
    const auto [entry, isNew] = m_models.try_emplace(path);
    if (isNew && !path.empty()) {
        const auto read = [file = absolutePath(path, resourcePath("enemies").toStdString())](const Progress&) {
            return loadModel(file);
        };
        Job& reader = m_readers.try_emplace(path, m_jobs).first->second;
        reader.run({}, read, [this, path](Result<Model> model) {
            if (!model) {
                emit failed(toQString(model.error().message));
                return;
            }
            m_models[path] = std::make_shared<const Model>(std::move(*model));
            emit loaded();
        });
    }
    return entry->second;
}

ModelInstance Models::character(const CharacterFields& character)
{
    if (const auto model = modelOf(character))
        return {.mesh = {model, &model->mesh}};
    return {.mesh = m_figure, .scale = Vec3(character.radius, character.height, character.radius)};
}

QIcon Models::portrait(const CharacterFields& character)
{
    QIcon& icon = m_portraits[character.model];
    if (const auto model = modelOf(character); model && icon.isNull())
        icon = portraitOf(model->mesh);
    return icon;
}

ModelInstance Models::box(const Box& box, Colour colour) const
{
    return {.mesh = m_box, .position = box.base, .yaw = yawOf(box.facing), .scale = box.size, .tint = colour};
}

} // namespace garrison
