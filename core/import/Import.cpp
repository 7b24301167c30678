#include "core/import/Import.h"

#include "core/base/Bytes.h"
#include "core/import/MeshFile.h"
#include "core/import/NodeRoles.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace garrison {

namespace {

/// Appends the parts that are not ignored, in metres from `offset`.
void appendLevelFile(Mesh& mesh, const MeshFile& file, const MeshSource& source, Position offset)
{
    const glm::dmat3 conversion = conversionOf(file, source);
    const Position shift = conversion * file.offset - offset;
    const int firstVertex = mesh.vertices.count();
    mesh.vertices.reserve(mesh.vertices.size() + file.mesh.vertices.size());
    mesh.triangles.reserve(mesh.triangles.size() + file.mesh.triangles.size());
    for (const Vec3 vertex : file.mesh.vertices)
        mesh.vertices.emplace_back(conversion * Position(vertex) + shift);

    const NodeRoles roles = levelRolesOf(file, source);
    const bool isMirrored = glm::determinant(conversion) < 0;
    for (MeshPart part : file.mesh.parts) {
        const NodeRole role = roles.at(part.name).role;
        if (role == NodeRole::Ignored)
            continue;
        for (int i = 0; i < part.triangleCount; ++i) {
            const glm::ivec3 corners = file.mesh.triangles[part.firstTriangle + i] + firstVertex;
            mesh.triangles.push_back(isMirrored ? glm::ivec3(corners.x, corners.z, corners.y) : corners);
        }
        part.firstTriangle = mesh.triangles.count() - part.triangleCount;
        part.visible = role != NodeRole::CollisionOnly;
        part.collides = role != NodeRole::VisibleOnly;
        mesh.parts.push_back(std::move(part));
    }
}

Result<> checkLevelLimits(const Mesh& mesh, Position offset, const std::string& path)
{
    constexpr double kFarthest = 1e7; // metres, as for an entity's position
    if (mesh.triangles.empty())
        return fail("{}: has no triangles but those of ignored nodes", path);
    if (mesh.triangles.count() > kMostTriangles)
        return fail("{}: the level has {} triangles, and the limit is {}", path, mesh.triangles.size(), kMostTriangles);
    const Vec3 size = mesh.bounds().size();
    const double extent = std::max({size.x, size.y, size.z});
    if (!(extent <= kLargestExtent))
        return fail({fmt::format("{}: the level is {:.0f} km across, and the limit is {:.0f} km. Set level.unit, or "
                                 "ignore the node that lies far off.",
                                 path, extent / 1000, kLargestExtent / 1000),
                     "level-size"});
    if (!(glm::length(offset) <= kFarthest))
        return fail({fmt::format("{}: the level lies {:.0f} km from the origin, and the limit is {:.0f} km. Set "
                                 "level.unit, or move it.",
                                 path, glm::length(offset) / 1000, kFarthest / 1000),
                     "level-size"});
    return {};
}

/// On a large level the ray tree takes longer than all the rest of opening it again, so it is cached too.
Level indexLevel(Mesh mesh, Position offset, const Progress& progress)
{
    constexpr int kLeastWorthCaching = 20'000; // triangles
    if (mesh.triangles.count() < kLeastWorthCaching)
        return Level::fromMesh(std::move(mesh), offset);
    const DiskCache& cache = importServices().cache;
    const Hash key = collisionHashOf(mesh).add("level").addValue(offset);
    const auto transferIndex = [](auto& stream, Level& level) {
        stream(level.origin, level.bounds, level.mesh.vertices, level.rays);
    };
    if (const auto bytes = cache.find(key)) {
        Level level;
        Unpacker unpacker(*bytes);
        transferIndex(unpacker, level);
        if (unpacker.isComplete()) {
            level.mesh.triangles = std::move(mesh.triangles);
            level.mesh.parts = std::move(mesh.parts);
            return level;
        }
    }
    progress.report("Indexing the triangles", 0);
    Level level = Level::fromMesh(std::move(mesh), offset);
    Packer packer;
    transferIndex(packer, level);
    cache.store(key, std::move(packer.bytes));
    return level;
}

} // namespace

Result<Level> loadLevel(const LevelSource& source, const Progress& progress)
{
    Mesh mesh;
    std::optional<Position> offset;
    Array<Turn> turns;
    for (const MeshSource& each : source.files()) {
        const auto file = loadMeshFile(each.mesh, progress);
        if (!file)
            return fail(file.error());
        if (const Result<> sound = checkAxes(*file, each); !sound)
            return fail(sound.error());
        turns.push_back(turnToEnginesOf(*file, each));
        offset = offset.value_or(glm::round(conversionOf(*file, each) * file->offset));
        appendLevelFile(mesh, *file, each, *offset);
    }
    const Position middle = offset.value_or(Position(0));
    if (const Result<> fits = checkLevelLimits(mesh, middle, source.mesh); !fits)
        return fail(fits.error());
    Level level = indexLevel(std::move(mesh), middle, progress);
    level.turnsToEngines = std::move(turns);
    return level;
}

Result<Model> loadModel(std::string_view path)
{
    const auto file = loadMeshFile(path);
    if (!file)
        return fail(file.error());
    const glm::dmat3 conversion = conversionOf(*file, {});
    const auto convert = [&](Vec3 point) { return Vec3(conversion * (Position(point) + file->offset)); };

    Model model;
    model.sideFiles = sideFilePathsOf(*file, path);
    for (const Vec3 vertex : file->mesh.vertices)
        model.mesh.vertices.push_back(convert(vertex));
    for (const Socket& socket : file->sockets)
        model.sockets.push_back({socket.name, convert(socket.position)});

    std::map<std::string_view, std::vector<const MeshPart*>> slots;
    const NodeRoles roles = modelRolesOf(*file);
    for (int i = 0; i < file->mesh.parts.count(); ++i) {
        const NodeRole role = roles.at(file->mesh.parts[i].name).role;
        if (role == NodeRole::Solid || role == NodeRole::VisibleOnly)
            slots[file->traits[i].material].push_back(&file->mesh.parts[i]);
    }
    Array<glm::ivec3>& triangles = model.mesh.triangles;
    for (const auto& [name, parts] : slots) {
        MeshPart slot{.name = std::string(name), .firstTriangle = triangles.count(), .colour = parts[0]->colour};
        for (const MeshPart* part : parts) {
            const auto first = file->mesh.triangles.begin() + part->firstTriangle;
            triangles.insert(triangles.end(), first, first + part->triangleCount);
        }
        slot.triangleCount = triangles.count() - slot.firstTriangle;
        model.mesh.parts.push_back(std::move(slot));
    }
    return model;
}

std::span<const std::string_view> meshExtensions()
{
    static constexpr std::string_view kExtensions[] = {".obj", ".fbx", ".gltf", ".glb", ".dae", ".ply", ".stl", ".3ds"};
    return kExtensions;
}

} // namespace garrison
