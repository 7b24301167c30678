#include "editor/workbench/Models.h"

#include "core/files/Files.h"
#include "editor/workbench/Portrait.h"
#include "editor/workbench/Resources.h"
#include "viewport/QtTypes.h"

#include <algorithm>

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
    connect(&m_watcher, &FileWatcher::changed, this, [this](const QStringList& changed) {
        for (auto& [path, entry] : m_entries) {
            if (std::ranges::find_first_of(entry.files, changed) != entry.files.end())
                read(entry);
        }
    });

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
    if (character.model.empty())
        return nullptr;
    const auto [found, isNew] = m_entries.try_emplace(character.model, m_jobs);
    Entry& entry = found->second;
    if (isNew) {
        entry.files << toQString(absolutePath(character.model, resourcePath("enemies").toStdString()));
        watchFiles();
        read(entry);
    }
    return entry.model;
}

void Models::read(Entry& entry)
{
    const auto work = [file = entry.files.front().toStdString()](const Progress&) { return loadModel(file); };
    entry.reader.run({}, work, [this, &entry](Result<Model> model) {
        // The last model that could be read stays.
        if (!model) {
            emit failed(toQString(model.error().message));
            return;
        }
        entry.files.resize(1);
        for (const std::string& file : model->sideFiles)
            entry.files << toQString(file);
        watchFiles();
        entry.model = std::make_shared<const Model>(std::move(*model));
        entry.portrait = {};
        emit loaded();
    });
}

void Models::watchFiles()
{
    QStringList files;
    for (const auto& [path, entry] : m_entries)
        files << entry.files;
    m_watcher.watch(files);
}

ModelInstance Models::character(const CharacterFields& character)
{
    if (const auto model = modelOf(character))
        return {.mesh = {model, &model->mesh}};
    return {.mesh = m_figure, .scale = Vec3(character.radius, character.height, character.radius)};
}

QIcon Models::portrait(const CharacterFields& character)
{
    const auto model = modelOf(character);
    if (!model)
        return {};
    QIcon& icon = m_entries.at(character.model).portrait;
    if (icon.isNull())
        icon = portraitOf(model->mesh);
    return icon;
}

ModelInstance Models::box(const Box& box, Colour colour) const
{
    return {.mesh = m_box, .position = box.base, .yaw = yawOf(box.facing), .scale = box.size, .tint = colour};
}

} // namespace garrison
